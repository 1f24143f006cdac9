"""`kill -9`, again and again, in the middle of every game. PARLOUR_KILLS sets how often."""

import asyncio
import os
import random
import shutil
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from parlour_server.backup.making import back_up
from parlour_server.backup.restoring import restore
from support.moves import candidate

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
