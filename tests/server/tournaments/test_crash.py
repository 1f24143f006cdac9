"""A tournament on a server that is killed again and again."""

import asyncio
import os
import random
from contextlib import suppress
from itertools import permutations

import pytest
from websockets.exceptions import ConnectionClosed

from support.tournaments import first_wins, names_in, next_cell, points, usual_move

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


@pytest.mark.timeout(60 + 5 * KILLS)
@pytest.mark.parametrize("game", ["tictactoe", "blackjack", "craps", "guess"])
async def test_a_drop_in_event_loses_and_repeats_nothing(server_process, wire, game):
    dice, server = random.Random(1), await server_process("--rate-limit", 0)
    answered, results, final = {}, set(), {}

    async def play(guest):
        nonlocal moves_to_kill
        moved = None
        with suppress(ConnectionClosed):
            while (message := await guest.receive())["type"] != "tournament" or message[
                "status"
            ] != "over":
                if message["type"] != "state":
                    continue
                turn = guest.welcome["name"], message["room"]
                assert message["acted"] >= answered.get(turn, 0)
                answered[turn] = message["acted"]
                results.add(message.get("result"))
                if message["you"] in message["to_act"] and moved != (turn, message["acted"]):
                    moved, view = (turn, message["acted"]), message["view"]
                    move = {"cell": next_cell(message, 1)} if "board" in view else usual_move(view)
                    await guest.send("move", move=move, n=message["acted"])
                    if (moves_to_kill := moves_to_kill - 1) == 0:
                        server.process.kill()
                    if moves_to_kill == -40 and game == "tictactoe":
                        await guests[0].send("finish", id=1)
            final.update(message)

    terms = (
        {"format": "timed"} if game == "tictactoe" else {"format": "rounds", "rounds": KILLS + 2}
    )
    for life in range(KILLS // 2, -1, -1):
        guests = [await wire(server.url, name, token=name * 32) for name in "ABCDEFG"]
        if life == KILLS // 2:
            await guests[0].ask("organise", game=game, **terms)
            for guest in guests:
                await guest.ask("enter", id=1)
            await guests[0].send("start", id=1)
        moves_to_kill = dice.randrange(1, 18) if life else 0
        await asyncio.gather(*map(play, guests))
        if life:
            await server.ended()
            assert "Traceback" not in server.output
            await server.start()
    for guest in guests:
        own = (await guest.ask("history"))["games"]
        (row,) = [each for each in final["players"] if each["name"] == guest.welcome["name"]]
        if game == "tictactoe":
            assert row["points"] == sum(each["gain"] > 0 for each in own)
        elif game == "guess":
            assert row["wins"] == len(own) == KILLS + 2
        else:
            assert [row["points"]] == [each["balance"] for each in own]
    assert game != "tictactoe" or results - {None} <= {p.get("result") for p in final["pairings"]}
