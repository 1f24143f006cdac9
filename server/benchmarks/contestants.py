"""Players for `ultimate_match`.

Each has so much CPU time for a move, so others' load is no matter.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, cast

from benchmarks.plain_search import engine as plain
from parlour_protocol.games.ultimate import Move, View
from parlour_protocol.requests import Level
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate.engine import Engine, warm_engine
from parlour_server.ai.ultimate.levels import lures
from parlour_server.ai.ultimate.network import load_weights
from parlour_server.ai.ultimate.tree import Tuning
from parlour_server.arena.contestants import Chooser
from parlour_server.notation.scores import AnyBoard
from parlour_system.program import Exchange

Think = Callable[[View, int, Sequence[Move]], Move]  # From the view, the seat and the moves so far.


@dataclass
class Yardstick:
    name: str

    def __post_init__(self) -> None:
        player, *changes = self.name.split(",")
        self._kind, _, milliseconds = player.partition(":")
        self._seconds = float(milliseconds or 1000) / 1000
        self._changes = dict(change.split("=") for change in changes)

    def build(self) -> str:
        return self.name

    @asynccontextmanager
    async def for_one_game(
        self, game: AnyBoard, random: Random, said: list[Exchange]
    ) -> AsyncIterator[Chooser]:
        think, moves = self._thinker(random), list[Move]()

        async def choose(position: Any, last: Move | None, offered: list[Move]) -> Move:
            moves.extend(filter(None, [last]))
            view = game.view(position, None)
            moves.append(
                offered[0]
                if len(offered) == 1
                else await asyncio.to_thread(think, view, position.mover, moves)
            )
            return moves[-1]

        yield choose

    def _thinker(self, random: Random) -> Think:
        def beginner(view: View, seat: int, _: object) -> Move:
            """Takes a small board when it can, blocks one when it must, and looks no further."""
            worths = lures(view, seat, 1)
            return max(worths, key=lambda move: worths[move] + random.random())

        def playouts(view: View, seat: int, _: object) -> Move:
            search = plain.Search(view, seat, random.getrandbits(62))
            search.run(self._seconds, clock=time.thread_time)
            return search.best_move()

        if self._kind == "openspiel":
            from benchmarks.open_spiel_bot import OpenSpielBot

            bot = OpenSpielBot(self._seconds, random.getrandbits(30))
            return lambda _, __, moves: bot.choose(moves)
        if self._kind == "plain":
            plain.warm_up()
        others: dict[str, Think] = {"beginner": beginner, "plain": playouts}
        return others.get(self._kind) or self._level(random)

    def _level(self, random: Random) -> Think:
        warm_engine()
        changes = dict(self._changes)
        weights = load_weights(Path(changes.pop("weights"))) if "weights" in changes else None
        mind = Mind(
            cast(Level, self._kind), random, self._seconds, cores=int(changes.pop("cores", 1))
        )
        engine = Engine(weights, time.thread_time if mind.cores == 1 else time.perf_counter)
        engine.tuning = Tuning(**{name: float(value) for name, value in changes.items()})
        return lambda view, seat, _: engine.choose(view, seat, mind)
