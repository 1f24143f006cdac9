"""Those who play in the arena: the AI's levels, programs, and files that cannot run."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from msgspec import convert, to_builtins
from msgspec.structs import asdict

from parlour_protocol import VERSION
from parlour_protocol.requests import Level
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Mind, Searcher
from parlour_server.notation.scores import AnyBoard
from parlour_system.program import CannotStart, Exchange, Misbehaved, Program

# Given the position, the last move and the moves on offer. It may raise Misbehaved.
Chooser = Callable[[Any, Any, list[Any]], Awaitable[Any]]


SECONDS_OF_A_STALL = 1


class Spoilt(Exception):
    """A game has gone wrong through no fault of its players. The text says how."""


class Contestant(Protocol):
    @property
    def name(self) -> str: ...

    def build(self) -> str:
        """It changes when the contestant does."""

    def for_one_game(
        self, game: AnyBoard, random: Random, said: list[Exchange]
    ) -> AbstractAsyncContextManager[Chooser]:
        """A program's turns are added to `said`."""


@dataclass
class BuiltIn:
    name: str
    level: Level
    seconds: float

    def build(self) -> str:
        return f"{self.level} of {VERSION}"

    @asynccontextmanager
    async def for_one_game(
        self, game: AnyBoard, random: Random, said: list[Exchange]
    ) -> AsyncIterator[Chooser]:
        opponent, mind = OPPONENTS[game.name], Mind(self.level, random, self.seconds)

        async def choose(position: Any, _: Any, offered: list[Any]) -> Any:
            view = game.view(position, position.mover)
            if len(offered) == 1:
                return offered[0]
            if isinstance(opponent, Searcher):
                return await asyncio.to_thread(opponent.choose, view, position.mover, mind)
            return opponent.choose(view, position.mover, mind)

        try:
            yield choose
        finally:
            mind.stop.set()


@dataclass
class External:
    name: str
    command: list[str]
    fingerprint: str
    first_seconds: float  # Both with their margins.
    seconds: float
    start: Callable[[], AbstractAsyncContextManager[Program]]

    def build(self) -> str:
        return self.fingerprint

    @asynccontextmanager
    async def for_one_game(
        self, game: AnyBoard, random: Random, said: list[Exchange]
    ) -> AsyncIterator[Chooser]:
        """It is started at its first turn, so that it takes no time from the other's."""
        program: Program | None = None

        async def choose(_: Any, last: Any, offered: list[Any]) -> Any:
            nonlocal program
            seconds = self.seconds if program else self.first_seconds
            try:
                program = program or await stack.enter_async_context(self.start())
            except CannotStart as error:
                raise Spoilt(
                    f"{error} If the machine is short of something, lower --jobs."
                ) from None
            program.exchanges, asked = said, time.monotonic()
            try:
                move = await program.ask(last and asdict(last), to_builtins(offered), seconds)
            finally:
                if time.monotonic() - asked > seconds + SECONDS_OF_A_STALL and not _is_cancelled():
                    raise Spoilt("The machine was suspended, or is too busy to keep time.")
            return convert(move, game.move_type)

        async with AsyncExitStack() as stack:
            yield choose


@dataclass
class Broken:
    """A file that cannot be built or started. It loses at its first turn."""

    name: str
    why: list[str]

    def build(self) -> str:
        return "broken"

    @asynccontextmanager
    async def for_one_game(
        self, game: AnyBoard, random: Random, said: list[Exchange]
    ) -> AsyncIterator[Chooser]:
        async def choose(*_: Any) -> Any:
            raise Misbehaved("crash", "could not be started", self.why)

        yield choose


def _is_cancelled() -> bool:
    task = asyncio.current_task()
    return bool(task and task.cancelling())
