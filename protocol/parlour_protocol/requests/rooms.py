from typing import Annotated, Any

from msgspec import Meta

from parlour_protocol.requests.core import Count, Level, Request, Who, Word


class Catalogue(Request):
    pass


class Unfinished(Request):
    pass


class Create(Request):
    game: Word
    options: dict[str, Any] = {}
    seats: list[Who] | None = None
    private: bool = False
    clock: float | None = None
    hints: bool = False  # Allowed also between people.
    start: str | None = None  # A position or a game, as text.
    fixed: bool = False  # At a table: these seats, and no more.
    days: Count | None = None  # For each move, which makes it a slow game.


class Match(Request):
    game: Word
    options: dict[str, Any] = {}
    clock: float | None = None  # None: with any clock.


class RoomRequest(Request):
    room: Word


class Join(Request):
    room: Annotated[str, Meta(max_length=200)]  # Its code, or an invitation that holds it.
    watch: bool = False  # And take no seat.


class Seat(RoomRequest):
    """A watcher takes an open seat, as `me`, or the room's maker gives it to the AI."""

    seat: Count
    who: Who


class Move(RoomRequest):
    move: dict[str, Any]
    n: Count | None = None


class Resign(RoomRequest):
    pass


class Rematch(RoomRequest):
    level: Level | None = None  # Against the AI: another one for it.


class Claim(RoomRequest):
    pass


class Chat(RoomRequest):
    text: str


class Takeback(RoomRequest):
    accept: bool = True


class Park(RoomRequest):
    pass


class Leave(RoomRequest):
    pass
