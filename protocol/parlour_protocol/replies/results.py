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
    options: dict[str, Any] = {}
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
    points: float | None = None  # In a period.
    titles: int = 0


class Season(Struct, frozen=True):
    id: int
    name: str
    began: float
    ended: float | None


class Standings(Reply, frozen=True):
    players: list[Standing]
    next: int | None = None
    seasons: list[Season] = []  # The latest first.
    champions: list[Champion] = []  # Of the period's tournaments.
    caption: str = ""  # What counts, or who has won the season.
    lines: list[str] = []  # The whole table, if it was asked for as CSV.


class Player(Reply, frozen=True):
    name: str
    records: dict[str, Standing]  # By game.
    ratings: dict[str, list[int]]  # By game, from their first rated game to their last.
    titles: list[str]
    against_you: str


class Tonight(Reply, frozen=True):
    players: list[Standing]
    champions: list[Champion]
