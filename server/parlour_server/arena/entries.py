"""Reading the contestants as they were typed, and getting them ready."""

import asyncio
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple, cast

from parlour_protocol.requests import Level
from parlour_protocol.text import clean
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Searcher
from parlour_server.arena.caps import Caps
from parlour_server.arena.contestants import Broken, BuiltIn, Contestant, External
from parlour_server.arena.languages import COMPILERS, INTERPRETERS, command_for
from parlour_server.arena.names import distinct_names, is_folder, name_and_line
from parlour_server.arena.watching import ME, Person
from parlour_server.notation.scores import AnyBoard
from parlour_system.flags import path
from parlour_system.program import CannotStart, is_file, split_command, started

FIRST_TURN_MARGINS = 10  # It also has to start.


class Times(NamedTuple):
    """In milliseconds."""

    move: int
    first: int
    margin: int


class Entry(NamedTuple):
    name: str
    line: str
    is_handed_in: bool  # As a file of a folder.


def read_entries(typed: Sequence[str], outputs: Collection[Path]) -> list[Entry]:
    """`outputs` are the arena's own files, which may lie among the bots. Raises CannotStart."""
    found: list[Entry] = []
    chosen = set[int]()
    for each in typed:
        given, line = name_and_line(each)
        if is_folder(line):
            found += _handed_in(path(line), given, outputs)
        else:
            found.append(Entry(given or line, line, False))
            chosen |= {len(found) - 1} if given else set()
    names = distinct_names([entry.name for entry in found], chosen)
    return [entry._replace(name=name) for name, entry in zip(names, found, strict=True)]


def _handed_in(folder: Path, prefix: str | None, outputs: Collection[Path]) -> Iterator[Entry]:
    files = []
    for each in sorted(folder.iterdir()):
        if each.name.startswith((".", "__")) or each.resolve() in outputs:
            continue
        if each.is_file():
            files.append(each)
        else:
            print(f"{clean(each.name)} is left out, as it is no file.", file=sys.stderr)
    if not files:
        raise CannotStart(f"There is no file in the folder {clean(str(folder))}.")
    stems = Counter(file.stem.casefold() for file in files)
    for file in files:
        name = file.stem if stems[file.stem.casefold()] == 1 else file.name
        yield Entry(f"{prefix} {name}" if prefix else name, str(file), True)


@dataclass
class Registrar:
    """Turns entries into contestants."""

    game: AnyBoard
    times: Times
    caps: Caps

    async def contestants(self, entries: Sequence[Entry], jobs: int) -> list[Contestant]:
        """Raises CannotStart for what was mistyped. A bad file stops only a match of two."""
        builders = asyncio.Semaphore(jobs)

        async def read(entry: Entry) -> Contestant:
            try:
                async with builders:
                    return await self._contestant(entry)
            except (CannotStart, OSError) as error:
                if not is_file(entry.line):
                    raise
                if not entry.is_handed_in and len(entries) == 2:
                    raise CannotStart(f"{entry.name} cannot play. {error}") from None
                why = str(error).splitlines()
                print(f"{entry.name} loses its games. " + "\n  ".join(why), file=sys.stderr)
                return Broken(entry.name, why)

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(read(entry)) for entry in entries]
        return [task.result() for task in tasks]

    async def _contestant(self, entry: Entry) -> Contestant:
        (name, line, _), about = entry, self.game.about
        if line.lower() == ME:
            return Person(name)
        if line.lower().startswith("ai:"):
            if not (level := about.level_named(line[3:].lower())):
                raise CannotStart(
                    f"There is no {clean(line)}. The levels are {about.level_list()}."
                )
            return BuiltIn(name, cast(Level, level), self.times.move / 1000)
        if about.level_named(line.lower()):
            raise CannotStart(f"For the built-in AI, write ai:{line}")
        return await self._program(entry)

    async def _program(self, entry: Entry) -> External:
        if entry.is_handed_in:
            words, fingerprint = [entry.line], _hash([Path(entry.line).read_bytes()])
        else:
            fingerprint = _fingerprint(words := split_command(entry.line))
        is_source = len(words) == 1 and Path(words[0]).suffix.lower() in {*COMPILERS, *INTERPRETERS}
        if entry.is_handed_in or (is_source and is_file(words[0]) and not _is_script(words[0])):
            words = await asyncio.to_thread(command_for, Path(words[0]).absolute(), self.caps)
        start = partial(self.caps.started, words, self.game.name, entry.is_handed_in)
        if not entry.is_handed_in and any(map(_is_our_engine, words)):
            # It keeps its compiled code in the user's home.
            start = partial(started, words, self.game.name, self.caps.reaper)
        async with start():
            pass
        move, first, margin = self.times
        first_ms = max(first, move) + FIRST_TURN_MARGINS * margin
        return External(
            entry.name, words, fingerprint, first_ms / 1000, (move + margin) / 1000, start
        )


def _is_script(file: str) -> bool:
    """Whether it says itself what runs it."""
    return os.access(file, os.X_OK) and Path(file).read_bytes().startswith(b"#!")


def _fingerprint(command: Sequence[str]) -> str:
    """Of a command, with the files that it names, and any that those import."""
    names = {word: next(filter(is_file, (word, f"{word}.py")), None) for word in command}
    found = filter(None, names.values() if any(names.values()) else map(shutil.which, names))
    files, parts = list(map(Path, found)), [os.fsencode(w) for w in names if not names[w]]
    for file in files:  # It grows meanwhile.
        parts.append(file.read_bytes())
        for stem in re.findall(rb"\b(?:import|from|require)\W+(\w{1,80})", parts[-1]):
            beside = file.with_stem(stem.decode())
            files += [beside] * (file.suffix != "" and beside not in files and beside.is_file())
    return _hash(parts)


def _hash(parts: Sequence[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def prepare(game: AnyBoard, contestants: Sequence[Contestant], needs_engine: bool) -> None:
    """So that no one's time goes on compiling. Raises CannotStart."""
    opponent = OPPONENTS[game.name]
    needs_engine |= any(isinstance(each, BuiltIn) for each in contestants)
    if isinstance(opponent, Searcher) and needs_engine:
        opponent.prepare()
        if handicap := opponent.handicap():
            print(handicap, file=sys.stderr)
    for each in contestants:
        if isinstance(each, External) and any(map(_is_our_engine, each.command)):
            done = subprocess.run([*each.command, "--prepare"], capture_output=True, input=b"")
            if done.returncode:
                why = clean(done.stderr.decode(errors="replace"))[-300:]
                raise CannotStart(f"Cannot prepare {each.name}: {why}")


def _is_our_engine(word: str) -> bool:
    return PurePath(word).stem == "parlour-engine" or word == "parlour_server.contest_engine"
