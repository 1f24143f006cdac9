"""Reading the contestants as they were typed, and getting them ready."""

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import PurePath
from typing import NamedTuple, cast

from parlour_protocol.requests import Level
from parlour_protocol.text import clean, name_key
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Searcher
from parlour_server.arena.contestants import BuiltIn, Contestant, External
from parlour_server.notation.scores import AnyBoard
from parlour_server.players.model.look_alikes import skeletons_of
from parlour_system.program import CannotStart, is_file, split_command, started
from parlour_system.reaper import Reaper

LONGEST_NAME = 150  # So that it fits in a tag of the record.
FIRST_TURN_MARGINS = 10  # It also has to start.


class Times(NamedTuple):
    """In milliseconds."""

    move: int
    first: int
    margin: int


async def read_contestants(
    typed: Sequence[str], game: AnyBoard, times: Times, reaper: Reaper
) -> list[Contestant]:
    """Raises CannotStart."""
    entries, found = [_name_and_line(each) for each in typed], list[Contestant]()
    first_ms = max(times.first, times.move) + FIRST_TURN_MARGINS * times.margin
    for name, (_, line) in zip(_names(entries), entries, strict=True):
        if line.lower().startswith("ai:"):
            if not (level := game.about.level_named(line[3:].lower())):
                levels = game.about.level_list()
                raise CannotStart(f"There is no {clean(line)}. The levels are {levels}.")
            found.append(BuiltIn(name, cast(Level, level), times.move / 1000))
        elif game.about.level_named(line.lower()):
            raise CannotStart(f"For the built-in AI, write ai:{line}")
        else:
            async with started(command := split_command(line), game.name, reaper):
                seconds = (times.move + times.margin) / 1000
                found.append(External(name, command, first_ms / 1000, seconds, reaper))
    return found


def prepare(game: AnyBoard, contestants: Sequence[Contestant]) -> None:
    """So that no one's time goes on compiling. Raises CannotStart."""
    opponent = OPPONENTS[game.name]
    if isinstance(opponent, Searcher) and any(isinstance(each, BuiltIn) for each in contestants):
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


def _name_and_line(typed: str) -> tuple[str | None, str]:
    """`NAME=` is told from a command such as `./bot depth=3` by what comes before the sign."""
    found = re.fullmatch(r"""([^=/\\"']+)=(.*)""", typed := typed.strip(), re.DOTALL)
    if not found or is_file(typed):
        return None, typed
    first, *more = found[1].split()
    line = found[2].strip()
    has_arguments = any(is_file(word) or word.startswith("-") for word in (first, *more))
    starts = next(iter(line.split()), "")
    is_contestant = line.lower().startswith("ai:") or is_file(starts) or shutil.which(starts)
    is_command = more and (has_arguments or (shutil.which(first) and not is_contestant))
    return (None, typed) if is_command else (found[1], line)


def _names(entries: Sequence[tuple[str | None, str]]) -> list[str]:
    """One that was given is kept. Any other is numbered until it looks like no other."""
    names: dict[int, str] = {}

    def rival(name: str) -> str | None:
        return next((other for other in names.values() if _look_alike(name, other)), None)

    for place, (given, line) in sorted(enumerate(entries), key=lambda each: each[1][0] is None):
        stem = clean(given or line)[-LONGEST_NAME:].strip()
        if given and not name_key(stem):
            raise CannotStart(f"The name before “={clean(line)}” is blank.")
        if given and (other := rival(stem)):
            raise CannotStart(f"The names “{other}” and “{stem}” cannot be told apart. Change one.")
        numbered = (stem + f" #{number}" * (number > 1) for number in count(1))
        names[place] = next(name for name in numbered if rival(name) is None)
    return [names[place] for place in range(len(entries))]


def _look_alike(one: str, other: str) -> bool:
    is_plain = (one + other).isascii()
    return name_key(one) == name_key(other) or (
        not is_plain and bool(skeletons_of(one) & skeletons_of(other))
    )
