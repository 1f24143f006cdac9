"""A tournament on a server that is killed again and again."""

import asyncio
import os
import random
from contextlib import suppress
from itertools import permutations

import pytest
from websockets.exceptions import ConnectionClosed

from support.tournaments import first_wins, names_in, next_cell, points

KILLS = int(os.environ.get("PARLOUR_KILLS", "6"))


class Contestant:
    """Wins or loses by the alphabet, and remembers each game that it was told had ended."""

    def __init__(self, name):
        self.name, self.seen = name, {}

    async def come_back(self, wire, url):
        self.wire = await wire(url, self.name, token=self.name.ljust(32, "."))

    async def play(self, id, progress):
        moved = None
        await self.wire.send("tournament", id=id)
        with suppress(ConnectionClosed):
            while True:
                state = await self.wire.receive()
                assert state["type"] != "error", state
                if state["type"] == "tournament" and (state["id"], state["status"]) == (id, "over"):
                    return
                if state["type"] != "state":
                    continue
                if state["status"] == "over":
                    self.seen[state["result"]] = state["lineup"]
                elif state["you"] in state["to_act"] and moved != (state["room"], state["acted"]):
                    moved = state["room"], state["acted"]
                    cell = next_cell(state, first_wins(*names_in(state)))
                    await self.wire.send("move", move={"cell": cell}, n=state["acted"])
                    progress()


@pytest.mark.timeout(60 + 5 * KILLS)
async def test_every_answered_result_of_a_tournament_counts_once(server_process, wire):
    dice, server = random.Random(0), await server_process("--rate-limit", 0)
    contestants, kills, results = [Contestant(name) for name in "ABCDEF"], 0, {}

    def progress():
        nonlocal kills, moves_to_kill
        if (moves_to_kill := moves_to_kill - 1) == 0:
            kills += 1
            server.process.kill()

    async def gather():
        for contestant in contestants:
            await contestant.come_back(wire, server.url)
        return contestants[0].wire

    moves_to_kill, formats = dice.randrange(1, 50), ["knockout", "round_robin"]
    first = await gather()
    while kills < KILLS or formats[0] == "round_robin":
        id = (await first.ask("organise", game="tictactoe", format=formats[0]))["id"]
        for contestant in contestants:
            await contestant.wire.ask("enter", id=id)
        await first.ask("start", id=id)
        while True:
            await asyncio.gather(*(contestant.play(id, progress) for contestant in contestants))
            if moves_to_kill > 0:
                break
            await server.ended()
            assert "Traceback" not in server.output
            await server.start()
            first, moves_to_kill = await gather(), dice.randrange(1, 50 if kills < KILLS else 10**9)

        table = await first.ask("tournament", id=id)
        games = {pairing["result"]: pairing["players"] for pairing in table["pairings"]}
        if formats[0] == "round_robin":
            assert sorted(map(tuple, games.values())) == list(permutations("ABCDEF", 2))
            assert points(table) == list(zip("ABCDEF", range(10, -1, -2), strict=True))
        assert table["champion"] == "A" and len(games) == (10 if formats[0] == "knockout" else 30)
        results |= games
        formats.reverse()

    for contestant in contestants:
        assert contestant.seen.items() <= results.items()
    for table in (await first.ask("standings", game="tictactoe"), await first.ask("tonight")):
        assert sum(player["wins"] for player in table["players"]) == len(results)
    print(f"{kills} kills, {len(results):,} tournament games")
