"""Craps on the wire."""

from typing import Literal

from msgspec import Struct

from parlour_protocol.events import Event

NAME = "craps"

Rules = Literal["classic", "casino"]
Action = Literal["bet", "take_down", "ready", "roll"]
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
