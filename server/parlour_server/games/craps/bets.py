"""The bets of craps, as data: when each may be made, what a roll does to it, and what it pays."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction as F
from typing import Literal, NamedTuple

from parlour_protocol.games.craps import Result
from parlour_protocol.money import UNIT

MINIMUM = 5 * UNIT
NATURALS = (7, 11)
CRAPS = (2, 3, 12)
POINTS = (4, 5, 6, 8, 9, 10)


class Roll(NamedTuple):
    total: int
    hard: bool  # Both dice the same.
    point: int | None  # As it stood before the roll.


def by_point(*values: F) -> dict[int, F]:
    """Figures for the 4 or 10, the 5 or 9, and the 6 or 8."""
    return {point: values[min(point, 14 - point) - 4] for point in POINTS}


@dataclass(frozen=True)
class Kind:
    # Given the bet's number (its own, or else the table's point) and the roll.
    decide: Callable[[int, Roll], Result | None]
    edge: F | Mapping[int, F]
    pays: F | Mapping[int, F] = F(1)
    doubled_on: tuple[int, ...] = ()
    made: Literal["before the point", "with a point", "any time"] = "any time"
    numbers: tuple[int, ...] = ()  # One of which must be named.
    behind: str | None = None  # The bet that these are odds on,
    times: Mapping[int, F] = field(default_factory=dict)  # and how many times that they may be.
    travels: bool = False  # Takes the number of its first roll.
    locked: bool = False  # Cannot be taken down once it has a point.
    off_on_come_out: bool = False
    stays_up: bool = False

    @property
    def line(self) -> bool:
        """Such a bet entitles its maker to shoot."""
        return self.made == "before the point"


def at(figure: F | Mapping[int, F], number: int | None) -> F:
    return figure if isinstance(figure, F) else figure[number or 0]


def _with(number: int, roll: Roll) -> Result | None:
    """Won if the number comes before a seven. With no number yet, this is the first roll."""
    if number:
        return "won" if roll.total == number else "lost" if roll.total == 7 else None
    return "won" if roll.total in NATURALS else "lost" if roll.total in CRAPS else None


def _against(number: int, roll: Roll) -> Result | None:
    if not number and roll.total == 12:
        return "returned"
    result = _with(number, roll)
    return None if result is None else "lost" if result == "won" else "won"


def _hardway(number: int, roll: Roll) -> Result | None:
    result = _with(number, roll)
    return "lost" if result and not roll.hard else result


def _one_roll(*winners: int) -> Callable[[int, Roll], Result]:
    return lambda _, roll: "won" if roll.total in winners else "lost"


_TAKEN, _TAKEN_TIMES = by_point(F(2), F(3, 2), F(6, 5)), by_point(F(3), F(4), F(5))
_LAID, _LAID_TIMES = by_point(F(1, 2), F(2, 3), F(5, 6)), by_point(F(6), F(6), F(6))

KINDS = {
    "pass": Kind(_with, F(7, 495), made="before the point", locked=True),
    "dont_pass": Kind(_against, F(3, 220), made="before the point"),
    "come": Kind(_with, F(7, 495), made="with a point", travels=True, locked=True),
    "dont_come": Kind(_against, F(3, 220), made="with a point", travels=True),
    "pass_odds": Kind(_with, F(0), _TAKEN, made="with a point", behind="pass", times=_TAKEN_TIMES),
    "dont_pass_odds": Kind(
        _against, F(0), _LAID, made="with a point", behind="dont_pass", times=_LAID_TIMES
    ),
    "come_odds": Kind(
        _with, F(0), _TAKEN, numbers=POINTS, behind="come", times=_TAKEN_TIMES, off_on_come_out=True
    ),
    "dont_come_odds": Kind(
        _against, F(0), _LAID, numbers=POINTS, behind="dont_come", times=_LAID_TIMES
    ),
    "place": Kind(
        _with,
        by_point(F(1, 15), F(1, 25), F(1, 66)),
        by_point(F(9, 5), F(7, 5), F(7, 6)),
        numbers=POINTS,
        off_on_come_out=True,
        stays_up=True,
    ),
    "hardway": Kind(
        _hardway,
        {4: F(1, 9), 6: F(1, 11), 8: F(1, 11), 10: F(1, 9)},
        {4: F(7), 6: F(9), 8: F(9), 10: F(7)},
        numbers=(4, 6, 8, 10),
    ),
    "field": Kind(_one_roll(2, 3, 4, 9, 10, 11, 12), F(1, 18), doubled_on=(2, 12)),
    "any_seven": Kind(_one_roll(7), F(1, 6), F(4)),
}


@dataclass(frozen=True)
class House:
    """What a table allows."""

    bets: tuple[str, ...]
    step: int
    take_down: bool


HOUSES = {
    "classic": House(bets=("pass",), step=MINIMUM, take_down=False),
    "casino": House(bets=tuple(KINDS), step=UNIT, take_down=True),
}


def number_for(name: str, own: int | None, point: int | None) -> int:
    """The number that a bet is on, or 0."""
    kind = KINDS[name]
    return (own if kind.travels or kind.numbers else point) or 0


def pass_line(roll: Roll) -> bool | None:
    """Whether the roll wins or loses for the pass line, if it does either."""
    result = _with(roll.point or 0, roll)
    return None if result is None else result == "won"
