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
    hints: bool = False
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
    watch: bool = False


class Seat(RoomRequest):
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
