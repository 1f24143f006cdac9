"""Craps on the wire."""

from typing import Literal

from msgspec import Struct

from parlour_protocol.description import Description, Option
from parlour_protocol.events import Event

NAME = "craps"

_CASINO = (
    "You start with $200.00, and bet whole dollars from $5.00. On the first roll, pass wins on 7 "
    "or 11 and loses on 2, 3 or 12; any other sum is the point, which must come again before a 7. "
    "Don't pass is the reverse, but 12 returns it. The shooter needs one of these two.",
    "Come and don't come are the same bets, begun while a point is on. Odds go behind all four.",
    "Place wins on its number before a 7, stays up, and rests on the first roll. A hardway needs "
    "its number as a pair before a 7 or any other way. Field (2, 3, 4, 9, 10, 11, 12) and any "
    "seven are for one roll. You may take down any bet but a pass or come with its point set.",
)
ABOUT = Description(
    NAME,
    "Craps",
    "Two dice, and a point to make",
    "table",
    rules=(
        "The aim is to leave the table with more than the $200.00 that you start with. Bet "
        "$5.00, or a higher multiple of $5.00, and roll two dice.",
        "On the first roll 7 or 11 wins, and 2, 3 or 12 loses. Any other sum is the point: roll "
        "on until the point comes again, which wins, or a 7, which loses.",
        "A win adds your bet to your balance, and a loss takes it. At a shared table all bet on "
        "the same dice, which pass on after a losing 7.",
    ),
    options=(
        Option("rules", "Rules", "classic", ("classic", "casino"), {"casino": _CASINO}),
        Option("seed", "Practice seed", "none"),
    ),
    money="dollars",
)

Rules = Literal["classic", "casino"]
Action = Literal["bet", "take_down", "ready", "roll", "sit_in"]
Result = Literal["won", "lost", "returned"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Rules = "classic"
    seed: int | None = None


class Move(Struct, frozen=True, omit_defaults=True):
    action: Action
    bet: str | None = None
    amount: int | None = None
    number: int | None = None


class Bet(Struct, frozen=True, omit_defaults=True):
    bet: str
    amount: int
    number: int | None = None


class Staked(Event):
    seat: int
    bet: Bet


class TakenDown(Event):
    seat: int
    bet: Bet


class Travelled(Event):
    """A come or don't come bet has gone to its number."""

    seat: int
    bet: Bet


class Rolled(Event):
    dice: tuple[int, int]
    point_before: int | None
    point: int | None


class Settled(Event):
    seat: int
    bet: Bet
    result: Result
    net: int


class Shooting(Event):
    seat: int


class Player(Struct, frozen=True):
    balance: int
    wins: int
    losses: int
    bets: tuple[Bet, ...]


class Round(Struct, frozen=True):
    """The rolls from one come-out to its decision."""

    rolls: tuple[int, ...]
    passed: bool | None = None  # Whether the pass line won. Nil while the point is on.


class Offer(Struct, frozen=True):
    """A bet that the receiver may make now."""

    bet: str
    number: int | None
    least: int
    most: int
    pays: str
    edge: float


class View(Struct, frozen=True):
    rules: str
    seed: int | None
    point: int | None
    dice: tuple[int, int] | None
    shooter: int | None
    players: tuple[Player | None, ...]
    log: tuple[Round, ...]
    can: tuple[str, ...]  # The actions open to the receiver.
    offers: tuple[Offer, ...]
    removable: tuple[Bet, ...]
    broke: bool
    note: str = ""  # On bets of the receiver's that this roll cannot decide.
