from typing import Any

from msgspec import Struct

from parlour_protocol.description import Description
from parlour_protocol.replies.core import Reply
from parlour_protocol.vocabulary import Can, Reason, Status


class Catalogue(Reply, frozen=True):
    games: list[Description]
    requests: list[str]  # Every type that this server understands.


class SeatInfo(Struct, frozen=True, omit_defaults=True):
    name: str
    online: bool
    ai: str | None = None
    left: bool = False  # Gone, with a bet that is still being played out.


class Listing(Struct, frozen=True, omit_defaults=True):
    room: str
    game: str
    status: Status
    seats: list[SeatInfo | None]
    options: dict[str, Any] = {}
    joinable: bool = False  # Though no seat is open: one is added for whoever joins.
    days: int | None = None
    your_turn: bool | None = None  # In one's own slow game,
    time_left: float | None = None  # with the seconds for the move that is due.


class Unfinished(Reply, frozen=True):
    """The player's own games that are under way: the present one, then the parked ones."""

    rooms: list[Listing]


class SlowGames(Reply, frozen=True, tag="slow_games"):
    """The player's own, the most urgent first. Pushed after a `hello`, and on every change."""

    rooms: list[Listing]


class Chat(Reply, frozen=True):
    room: str
    name: str
    text: str
    id: int = 0  # Counts the lines of a room.


class State(Reply, frozen=True):
    """A whole snapshot of a room, as its receiver may see it."""

    room: str
    game: str
    version: int
    status: Status
    seats: list[SeatInfo | None]
    you: int | None
    to_act: list[int]
    acted: int
    view: Any
    events: list[Any]
    winners: list[int] | None
    reason: Reason | None
    applied: bool | None = None
    private: bool = False
    lineup: list[str] = []  # When over: who played, though their seats may be open again.
    rematch: list[int] = []
    watchers: int = 0
    score: list[int] = []  # Each seat's wins in this run of rematches.
    draws: int = 0
    result: int | None = None  # When over: the id for `replay` and `review`.
    can: list[Can] = []
    clock: float | None = None
    time_left: list[float | None] = []
    chat: list[Chat] = []  # The recent lines, for someone who has just come in.
    notice: str | None = None  # A sentence on why the AI does not play as usual.
    tournament: int | None = None
    takeback: int | None = None  # The seat that asks for one.
    days: int | None = None
    next_level: str | None = None  # When over, against the AI: the one to try now.
    lesson: bool = False  # Whether to offer one. It is so only once, on coming in.


class Summary(Struct, frozen=True, omit_defaults=True):
    name: str
    wins: int
    losses: int
    balance: int
    riding: int = 0


class Left(Reply, frozen=True):
    summary: Summary | None = None
    why: str | None = None  # A sentence, when it is pushed.
