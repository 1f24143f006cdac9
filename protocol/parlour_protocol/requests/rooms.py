from typing import Any

from parlour_protocol.requests.core import Count, Request, Who, Word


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


class Match(Request):
    game: Word
    options: dict[str, Any] = {}
    clock: float | None = None  # None: with any clock.


class RoomRequest(Request):
    room: Word


class Join(RoomRequest):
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
    pass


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
