"""Those who play in the arena: the AI's levels, and programs."""

import asyncio
import hashlib
import os
import re
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Protocol

from msgspec import convert, to_builtins
from msgspec.structs import asdict

from parlour_protocol import VERSION
from parlour_protocol.requests import Level
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Mind, Searcher
from parlour_server.notation.scores import AnyBoard
from parlour_system.program import CannotStart, Program, is_file, started
from parlour_system.reaper import Reaper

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
        self, game: AnyBoard, random: Random
    ) -> AbstractAsyncContextManager[Chooser]: ...


@dataclass
class BuiltIn:
    name: str
    level: Level
    seconds: float

    def build(self) -> str:
        return f"{self.level} of {VERSION}"

    @asynccontextmanager
    async def for_one_game(self, game: AnyBoard, random: Random) -> AsyncIterator[Chooser]:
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
    first_seconds: float  # Both with their margins.
    seconds: float
    reaper: Reaper

    def build(self) -> str:
        """A hash of its command, with the files that it names, and any that those import."""
        names = {word: next(filter(is_file, (word, f"{word}.py")), None) for word in self.command}
        found = filter(None, names.values() if any(names.values()) else map(shutil.which, names))
        files, parts = list(map(Path, found)), [os.fsencode(w) for w in names if not names[w]]
        for file in files:  # It grows meanwhile.
            parts.append(file.read_bytes())
            for stem in re.findall(rb"\b(?:import|from|require)\W+(\w{1,80})", parts[-1]):
                beside = file.with_stem(stem.decode())
                files += [beside] * (file.suffix != "" and beside not in files and beside.is_file())
        return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]

    @asynccontextmanager
    async def for_one_game(self, game: AnyBoard, random: Random) -> AsyncIterator[Chooser]:
        """It is started at its first turn, so that it takes no time from the other's."""
        program: Program | None = None

        async def choose(_: Any, last: Any, offered: list[Any]) -> Any:
            nonlocal program
            seconds = self.seconds if program else self.first_seconds
            try:
                program = program or await stack.enter_async_context(
                    started(self.command, game.name, self.reaper)
                )
            except CannotStart as error:
                raise Spoilt(
                    f"{error} If the machine is short of something, lower --jobs."
                ) from None
            asked = time.monotonic()
            try:
                move = await program.ask(last and asdict(last), to_builtins(offered), seconds)
            finally:
                if time.monotonic() - asked > seconds + SECONDS_OF_A_STALL and not _is_cancelled():
                    raise Spoilt("The machine was suspended, or is too busy to keep time.")
            return convert(move, game.move_type)

        async with AsyncExitStack() as stack:
            yield choose


def _is_cancelled() -> bool:
    task = asyncio.current_task()
    return bool(task and task.cancelling())
