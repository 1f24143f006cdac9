"""What each contestant is called."""

import os
import re
import shutil
from collections.abc import Collection, Sequence
from itertools import count

from parlour_protocol.text import clean, name_key
from parlour_server.players.model.look_alikes import skeletons_of
from parlour_system.program import CannotStart, is_file

LONGEST_NAME = 150  # So that it fits in a tag of the record.


def is_folder(typed: str) -> bool:
    return os.path.isdir(os.path.expanduser(typed))  # noqa: PTH111, PTH112  # As in `is_file`.


def name_and_line(typed: str) -> tuple[str | None, str]:
    """`NAME=` is told from a command such as `./bot depth=3` by what comes before the sign."""
    found = re.fullmatch(r"""([^=/\\"']+)=(.*)""", typed := typed.strip(), re.DOTALL)
    if not found or is_file(typed) or is_folder(typed):
        return None, typed
    first, *more = found[1].split()
    line = found[2].strip()
    has_arguments = any(is_file(word) or word.startswith("-") for word in (first, *more))
    starts = next(iter(line.split()), "")
    is_contestant = line.lower().startswith("ai:") or is_file(starts) or shutil.which(starts)
    is_command = more and (has_arguments or (shutil.which(first) and not is_contestant))
    return (None, typed) if is_command else (found[1], line)


def distinct_names(wanted: Sequence[str], chosen: Collection[int]) -> list[str]:
    """Those at the `chosen` places are kept. Any other is numbered until it looks like no other."""
    names: dict[int, str] = {}

    def rival(name: str) -> str | None:
        return next((other for other in names.values() if _look_alike(name, other)), None)

    for place in sorted(range(len(wanted)), key=lambda place: place not in chosen):
        stem, given = clean(wanted[place])[-LONGEST_NAME:].strip(), place in chosen
        if given and not name_key(stem):
            raise CannotStart("A name before “=” is blank.")
        if given and (other := rival(stem)):
            raise CannotStart(f"The names “{other}” and “{stem}” cannot be told apart. Change one.")
        numbered = (stem + f" #{number}" * (number > 1) for number in count(1))
        names[place] = next(name for name in numbered if rival(name) is None)
    return [names[place] for place in range(len(wanted))]


def _look_alike(one: str, other: str) -> bool:
    is_plain = (one + other).isascii()
    return name_key(one) == name_key(other) or (
        not is_plain and bool(skeletons_of(one) & skeletons_of(other))
    )
