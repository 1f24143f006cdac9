from typing import Any

from msgspec import Struct

from parlour_protocol.replies.core import Reply
from parlour_protocol.replies.rooms import SeatInfo
from parlour_protocol.replies.tournaments import Champion
from parlour_protocol.vocabulary import Reason


class Played(Struct, frozen=True):
    """A finished game, or a sitting at a table."""

    id: int
    game: str
    seats: list[SeatInfo | None]
    winners: list[int]
    reason: Reason | None
    you: int | None
    ended: float
    stake: int | None
    balance: int | None
    ending: str = ""
    gain: int = 0  # 1 if it went well for the receiver, and -1 if badly.


class History(Reply, frozen=True):
    games: list[Played]
    next: int | None = None


class Frame(Struct, frozen=True):
    """What goes with one view of a replay."""

    events: list[Any]
    names: list[str | None]


class Replay(Reply, frozen=True):
    views: list[Any]
    frames: list[Frame]
    about: Played
    next: int | None = None


class Export(Reply, frozen=True):
    text: str


class Exports(Reply, frozen=True):
    lines: list[str]
    next: int | None = None


class Standing(Struct, frozen=True, omit_defaults=True):
    name: str
    wins: int
    losses: int
    draws: int
    rating: int | None = None
    best: float | None = None  # The best sitting, as a multiple of the starting money.


class Standings(Reply, frozen=True):
    players: list[Standing]
    next: int | None = None


class Tonight(Reply, frozen=True):
    players: list[Standing]
    champions: list[Champion]
