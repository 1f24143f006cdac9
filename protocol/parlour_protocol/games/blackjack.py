"""Blackjack on the wire. A card is a rank and a suit, such as `TH`."""

from typing import Literal

from msgspec import Struct

from parlour_protocol.description import Description, Option
from parlour_protocol.events import Event
from parlour_protocol.money import UNIT

NAME = "blackjack"
HIDDEN = "??"
FEWEST_CHIPS = 1_000 * UNIT
MOST_CHIPS = 1_000_000 * UNIT

_CLASSIC = (
    "Get closer to 21 than the dealer without going over. J, Q and K are 10. An ace is 1 or "
    "11, and a total is soft while it counts 11. The dealer draws to 16 and stands on 17.",
    "A win pays 1:1, a blackjack (an ace and a ten as your first cards) 3:2, and a tie returns "
    "the bet. Against an ace, insurance costs half the bet, and pays 2:1 if the dealer has "
    "blackjack.",
)
_CASINO = (
    *_CLASSIC,
    "Six decks. On your first two cards you may double the bet for exactly one more card, "
    "split equal values into up to four hands (aces get one card each), or surrender half.",
)
ABOUT = Description(
    NAME,
    "Blackjack",
    "Closer to 21 than the dealer",
    "table",
    _CLASSIC,
    options=(Option("rules", "Rules", "classic", ("classic", "casino"), {"casino": _CASINO}),),
)

Rules = Literal["classic", "casino"]
Phase = Literal["betting", "insurance", "playing"]
Action = Literal[
    "buy_in",
    "bet",
    "insurance",
    "hit",
    "stand",
    "double",
    "split",
    "surrender",
    "sit_out",
    "sit_in",
]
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
    paid: str = ""  # What each hand and the insurance brought, if there was more than one bet.


class View(Struct, frozen=True):
    rules: str
    phase: Phase
    dealer: tuple[str, ...]
    dealer_total: Total  # Of the cards that are face up.
    players: tuple[Player | None, ...]
    turn: tuple[int, int] | None  # The seat, and which of its hands.
    can: tuple[str, ...]  # The actions open to the receiver.
    broke: bool
