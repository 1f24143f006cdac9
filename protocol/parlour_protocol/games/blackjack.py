"""Blackjack on the wire. A card is a rank and a suit, such as `TH`."""

from typing import Literal

from msgspec import Struct

from parlour_protocol.events import Event
from parlour_protocol.money import UNIT

NAME = "blackjack"
HIDDEN = "??"
FEWEST_CHIPS = 1_000 * UNIT
MOST_CHIPS = 1_000_000 * UNIT

Rules = Literal["classic", "casino"]
Phase = Literal["betting", "insurance", "playing"]
Action = Literal["buy_in", "bet", "insurance", "hit", "stand", "double", "split", "surrender"]
Result = Literal["blackjack", "won", "push", "lost", "bust", "surrendered"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Rules = "classic"


class Move(Struct, frozen=True, omit_defaults=True):
    action: Action
    amount: int | None = None
    take: bool | None = None


class Total(Struct, frozen=True):
    points: int
    soft: bool


class Staked(Event):
    seat: int
    amount: int


class Dealt(Event):
    pass


class Insured(Event):
    seat: int
    amount: int


class Peeked(Event):
    """The dealer has looked, and has no blackjack."""


class Played(Event):
    seat: int
    action: Action
    card: str | None
    total: Total


class Turned(Event):
    """The dealer turns the hidden card, or draws another."""

    card: str
    total: Total


class Paid(Event):
    seat: int
    net: int  # For the whole round, insurance included.


class Hand(Struct, frozen=True):
    cards: tuple[str, ...]
    bet: int
    total: Total
    result: Result | None


class Player(Struct, frozen=True):
    balance: int
    wins: int
    losses: int
    next_bet: int | None
    insurance: int
    hands: tuple[Hand, ...]
    net: int | None  # What the finished round brought.


class View(Struct, frozen=True):
    rules: str
    phase: Phase
    dealer: tuple[str, ...]
    dealer_total: Total  # Of the cards that are face up.
    players: tuple[Player | None, ...]
    turn: tuple[int, int] | None  # The seat, and which of its hands.
    can: tuple[str, ...]  # The actions open to the receiver.
    broke: bool
