"""One game of a contest bot: a process that is asked for moves, and may do anything at all."""

import asyncio
import os
import shlex
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from signal import strsignal
from typing import Any, Literal

from parlour_protocol import contest
from parlour_protocol.text import clean
from parlour_system.reaper import Reaper, kill_group

Offence = Literal["crash", "illegal_move", "nonsense", "time", "flood"]
STDOUT, STDERR = 1, 2
MOST_BYTES = {STDOUT: 64 * 1024, STDERR: 16 * 1024 * 1024}  # In one game.
BYTES_KEPT_OF_A_TURN, BYTES_KEPT_OF_A_FAULT = 2000, 16_000  # Of standard error.
LONGEST_ANSWER_KEPT = 200
SECONDS_FOR_LAST_WORDS = 0.2
SECONDS_IN_A_SLICE = 0.02


class CannotStart(Exception):
    """The text says why."""


class Misbehaved(Exception):
    def __init__(self, offence: Offence, what: str, errors: Sequence[str] = ()) -> None:
        super().__init__(what)
        self.offence: Offence = offence
        self.errors = errors  # The lines of its standard error, since its last answer.
        self.move: contest.Move | None = None  # The one that was not on offer.


@dataclass
class Exchange:
    """One turn of a program."""

    sent: str
    answer: str = ""
    errors: bytes = b""  # Until it is next asked.


def shortened(text: bytes, most: int) -> bytes:
    """Without its middle: an error's cause stands first in some languages, and last in others."""
    return text if len(text) <= most else text[: most // 2] + b"\n[...]\n" + text[-most // 2 :]


def printable_lines(text: bytes) -> list[str]:
    """With their spaces, by which an error points at a column."""
    lines = text.decode(errors="replace").expandtabs(4).rstrip().splitlines()
    return ["".join(filter(str.isprintable, line)) for line in lines]


def with_contest_functions(command: Sequence[str]) -> list[str]:
    """Node is given the contest's `readline()` and `print()`."""
    is_node = command and Path(command[0]).stem in ("node", "nodejs")
    functions = ["--require", str(Path(__file__).with_name("contest_functions.cjs"))]
    return [*command[:1], *functions * bool(is_node), *command[1:]]


def is_file(path: str) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  # `Path` raises if it is too long to be one.


def split_command(line: str, is_windows: bool = os.name == "nt") -> list[str]:
    """As a shell would, but that a path to a file needs no quotes, whatever it holds."""
    splitter = shlex.shlex(line, posix=True)
    splitter.whitespace_split, splitter.commenters = True, ""
    if is_windows:
        splitter.escape, splitter.quotes = "", '"'
    try:
        typed = [line.strip()] if is_file(line.strip()) else list(splitter)
    except ValueError as error:
        raise CannotStart(
            f"Cannot read the command “{clean(line)}”: {str(error).lower()}."
        ) from None
    typed, words = [os.path.expanduser(word) for word in typed], []  # noqa: PTH111
    while typed:
        ends = (end for end in range(1, len(typed) + 1) if is_file(" ".join(typed[:end])))
        words.append(" ".join(typed[: (end := next(ends, 1))]))
        del typed[:end]
    is_script = words and words[0].endswith(".py") and is_file(words[0])
    is_runnable = (
        is_script and not is_windows and os.sep in words[0] and os.access(words[0], os.X_OK)
    )
    return [sys.executable, *words] if is_script and not is_runnable else words


class Program(asyncio.SubprocessProtocol):
    def __init__(self, game: str) -> None:
        self._game = game
        self.exchanges: list[Exchange] = []
        self._stopped_for = ""
        self._output = self._errors = b""
        self._counts = dict.fromkeys(MOST_BYTES, 0)
        self._open = set(MOST_BYTES)
        self._changed = asyncio.Event()

    async def ask(
        self, last: contest.Move | None, legal: Sequence[contest.Move], seconds: float
    ) -> contest.Move:
        """Raises Misbehaved."""
        early = b"" if self.exchanges else shortened(self._errors, BYTES_KEPT_OF_A_TURN)
        self.exchanges.append(exchange := Exchange(contest.turn(last, legal), errors=early))
        stdin = self._process.get_pipe_transport(0)
        if isinstance(stdin, asyncio.WriteTransport) and not stdin.is_closing():
            stdin.write(exchange.sent.encode())
        await self._until(
            lambda: b"\n" in self._output or self._flooded() or STDOUT not in self._open, seconds
        )
        if stream := self._flooded():
            name = "output" if stream == STDOUT else "error"
            raise self._fault(
                "flood", f"wrote more than {MOST_BYTES[stream] // 1024:,} KiB to standard {name}"
            )
        if b"\n" not in self._output and not (self._output and STDOUT not in self._open):
            raise await self._silence(seconds)
        line, _, rest = self._output.partition(b"\n")
        self._output, text = rest.lstrip(), line.decode("utf-8-sig", "replace")
        exchange.answer = clean(text[:LONGEST_ANSWER_KEPT])
        if (move := contest.from_grid(self._game, text)) is None:
            await self._until(lambda: not self._open, SECONDS_FOR_LAST_WORDS / 10)
            raise self._fault(
                "nonsense",
                f"answered “{exchange.answer}”, which is no row and column of the board",
            )
        if move not in legal:
            await self._until(lambda: not self._open, SECONDS_FOR_LAST_WORDS / 10)
            fault = self._fault(
                "illegal_move", f"played {contest.to_grid(move)}, which is not legal"
            )
            fault.move = move
            raise fault
        self._errors = b""
        return move

    @property
    def pid(self) -> int:
        return self._process.get_pid()

    def stop_for(self, what: str) -> None:
        """`what` it did is told at its next turn."""
        self._stopped_for = what
        kill_group(self.pid)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process: asyncio.SubprocessTransport = transport  # type: ignore[assignment]

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._counts[fd] += len(data)
        if self._flooded():
            kill_group(self._process.get_pid())
        elif fd == STDOUT:
            self._output = (self._output + data).lstrip()
        if fd == STDERR:
            self._errors = shortened(self._errors + data, BYTES_KEPT_OF_A_FAULT)
            for latest in self.exchanges[-1:]:
                latest.errors = shortened(latest.errors + data, BYTES_KEPT_OF_A_TURN)
        self._changed.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self._open.discard(fd)
        self._changed.set()

    def process_exited(self) -> None:
        self._changed.set()

    async def end(self) -> None:
        kill_group(self._process.get_pid())
        try:
            await self._until(self._has_exited, 5)
        finally:
            self._process.close()

    def _has_exited(self) -> bool:
        return self._process.get_returncode() is not None

    def _flooded(self) -> int | None:
        return next((fd for fd, most in MOST_BYTES.items() if self._counts[fd] > most), None)

    async def _until(self, is_so: Callable[[], object], seconds: float) -> None:
        """It counts in slices, so that a program loses little time when this process is held up."""
        while not is_so() and seconds > 0:
            began, slice = time.monotonic(), min(seconds, SECONDS_IN_A_SLICE)
            self._changed.clear()
            timer = asyncio.get_running_loop().call_later(slice, self._changed.set)
            await self._changed.wait()
            timer.cancel()
            seconds -= min(time.monotonic() - began, 2 * SECONDS_IN_A_SLICE)

    async def _silence(self, seconds: float) -> Misbehaved:
        if STDOUT in self._open and not self._has_exited():
            hint = " (a whole line, flushed)"
            return self._fault("time", f"gave no answer{hint} in {1000 * seconds:,.0f} ms")
        await self._until(lambda: self._has_exited() and not self._open, SECONDS_FOR_LAST_WORDS)
        if self._stopped_for:
            return self._fault("crash", self._stopped_for)
        if (status := self._process.get_returncode()) is None:
            return self._fault("crash", "closed its standard output")
        if status < 0:
            return self._fault("crash", f"was ended by signal {-status} ({strsignal(-status)})")
        return self._fault("crash", f"exited with status {status}")

    def _fault(self, offence: Offence, what: str) -> Misbehaved:
        return Misbehaved(offence, what, printable_lines(self._errors))


@asynccontextmanager
async def started(
    command: Sequence[str], game: str, reaper: Reaper, **for_popen: Any
) -> AsyncIterator[Program]:
    """Raises CannotStart."""
    if not command:
        raise CannotStart("A command is empty.")
    starting = asyncio.ensure_future(
        asyncio.get_running_loop().subprocess_exec(
            lambda: Program(game),
            *with_contest_functions(command),
            start_new_session=True,
            **{"env": reaper.environment, **for_popen},
        )
    )
    try:
        process, program = await asyncio.shield(starting)
    except asyncio.CancelledError:
        # Cancelled itself, asyncio would wait for the pipes, which a forked child holds open.
        with suppress(OSError):
            await (await starting)[1].end()
        raise
    except OSError as error:
        name = clean(command[0])
        hint = ""
        if Path(command[0]).is_file() and not os.access(command[0], os.X_OK):
            hint = f' Say what runs it, as in "python3 {name}".'
        elif Path(command[0]).is_file() and os.sep not in name:
            hint = f" For the file in this folder, write ./{name}"
        raise CannotStart(f"Cannot start {name}: {error.strerror}.{hint}") from None
    reaper.note(process.get_pid(), is_running=True)
    try:
        yield program
    finally:
        await program.end()
        reaper.note(process.get_pid(), is_running=False)
