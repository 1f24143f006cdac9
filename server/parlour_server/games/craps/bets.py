"""The bets of craps, as data: when each may be made, what a roll does to it, and what it pays."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from parlour_protocol.games.craps import Bet, Result
from parlour_protocol.money import UNIT

MINIMUM = 5 * UNIT
NATURALS = (7, 11)
CRAPS = (2, 3, 12)


class Roll(NamedTuple):
    total: int
    hard: bool  # Both dice the same.
    point: int | None  # As it stood before the roll.


@dataclass(frozen=True)
class Kind:
    decide: Callable[[Bet, Roll], Result | None]
    pays: Callable[[int], Fraction] = lambda number: Fraction(1)
    line: bool = False  # Made before the come-out, and entitles its maker to shoot.


@dataclass(frozen=True)
class House:
    """What a table allows."""

    bets: tuple[str, ...]
    step: int


def _race(number: int, roll: Roll) -> Result | None:
    """Won if the number comes before a seven."""
    return "won" if roll.total == number else "lost" if roll.total == 7 else None


def _line(point: int | None, roll: Roll) -> Result | None:
    if point:
        return _race(point, roll)
    return "won" if roll.total in NATURALS else "lost" if roll.total in CRAPS else None


KINDS = {
    "pass": Kind(lambda bet, roll: _line(roll.point, roll), line=True),
}

HOUSES = {
    "classic": House(bets=("pass",), step=MINIMUM),
}


def pass_line(roll: Roll) -> bool | None:
    """Whether the roll wins or loses for the pass line, if it does either."""
    result = _line(roll.point, roll)
    return None if result is None else result == "won"
