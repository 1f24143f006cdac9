"""`kill -9`, again and again, in the middle of every game. PARLOUR_KILLS sets how often."""

import asyncio
import os
import random
import shutil
from contextlib import suppress
from itertools import permutations

import pytest
from websockets.exceptions import ConnectionClosed

from parlour_server.backup.making import back_up
from parlour_server.backup.restoring import restore
from support.moves import candidate
from support.tournaments import first_wins, names_in, next_cell, points

KILLS = int(os.environ.get("PARLOUR_KILLS", "6"))
ROOMS = [
    ("tictactoe", {}),
    ("ultimate", {}),
    ("guess", {"high": 10**6}),
    ("craps", {}),
    ("blackjack", {}),
    ("craps", {"rules": "casino"}),
    ("blackjack", {"rules": "casino"}),
]


class Gambler:
    """Plays flat out, with one request in flight, and remembers the last that was answered."""

    def __init__(self, game, options, seed):
        self.game, self.options, self.name = game, options, f"{game} {seed}"
        self.random = random.Random(seed)
        self.answered = self.in_flight = None
        self.moves = 0

    async def come_back(self, wire, url):
        self.wire = await wire(url, self.name, token=self.name.ljust(32, "."))
        if self.answered is None:
            return await self._ask("create")
        state, last = await self.wire.receive(), self.answered
        kind, fields = self.in_flight
        if kind == "create" and state["room"] != last["room"]:
            assert last["room"] in self.wire.welcome["parked"]
        else:
            assert state["room"] == last["room"] and state["version"] > last["version"]
            assert state["acted"] in (last["acted"], last["acted"] + (kind == "move"))
            happened = state["acted"] > last["acted"] or state["status"] != last["status"]
            if not happened:
                assert state["view"] == last["view"]
            elif kind == "move":
                again = await self.wire.ask("move", **fields)
                assert (again["applied"], again["view"]) == (False, state["view"])
        self.answered = state
        return None

    async def play(self, progress):
        with suppress(ConnectionClosed):
            while True:
                state = self.answered
                if state["status"] == "over":
                    await self._ask("rematch")
                elif state["view"].get("broke"):
                    await self._ask("create")
                else:
                    move = candidate(self.game, state["view"], self.random)
                    await self._ask("move", move=move, n=state["acted"])
                progress()

    async def _ask(self, kind, **fields):
        if kind == "create":
            seats = ["me"] * (2 if self.game in ("tictactoe", "ultimate") else 1)
            fields = {"game": self.game, "options": self.options, "seats": seats}
        self.in_flight = kind, fields
        before, answer = self.answered, await self.wire.ask(kind, **fields)
        if answer["type"] == "error":
            assert answer["code"] in ("illegal_move", "not_your_turn"), answer
            return
        self.answered = answer
        self.moves += kind == "move"
        if self.game == "guess" and kind == "move":
            # The answers before a crash and after it are about the same secret.
            assert answer["view"]["guesses"][:-1] == before["view"]["guesses"]


@pytest.mark.timeout(60 + 5 * KILLS)
async def test_every_answered_move_survives(server_process, wire, tmp_path):
    """Every other time by way of a backup, which is made beside the server until it is killed."""
    dice = random.Random(0)
    gamblers = [Gambler(game, options, seed) for seed, (game, options) in enumerate(ROOMS * 2)]
    server = await server_process("--rate-limit", 0)

    def keep_backing_up():
        while server.process.returncode is None:
            back_up(server.data, tmp_path / "backup")  # Each is checked, page by page.

    for kill in range(KILLS):
        for gambler in gamblers:
            await gambler.come_back(wire, server.url)
        countdown = iter(range(dice.randrange(200, 1500), -(10**9), -1))

        def progress(countdown=countdown):
            if next(countdown) == 0:
                server.process.kill()

        backups = [asyncio.to_thread(keep_backing_up)] if kill % 2 else []
        await asyncio.gather(*(gambler.play(progress) for gambler in gamblers), *backups)
        await server.ended()
        assert "Traceback" not in server.output
        if backups:
            back_up(server.data, tmp_path / "backup")
            shutil.rmtree(server.data)
            restore(server.data, tmp_path / "backup")
        await server.start()
    for gambler in gamblers:
        await gambler.come_back(wire, server.url)
    assert all(gambler.moves > KILLS for gambler in gamblers)
    print(f"{KILLS} kills, {sum(gambler.moves for gambler in gamblers):,} answered moves")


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
