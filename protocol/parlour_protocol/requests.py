"""What a client may ask. Each request gets exactly one answer, which echoes its `ref`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Level = Literal["easy", "normal", "hard"]
Who = Literal["me", "open", "ai:easy", "ai:normal", "ai:hard"]

Count = Annotated[int, Meta(ge=0, le=2**53)]
Word = Annotated[str, Meta(max_length=32)]
Token = Annotated[str, Meta(max_length=256)]


class Request(Struct, tag=str.lower, kw_only=True, omit_defaults=True):
    ref: int | None = None


class Hello(Request):
    protocol: int
    name: str
    token: Token | None = None
    password: str | None = None
    code: Word | None = None  # From `carry`. It stands for the name and the token.


class Ping(Request):
    pass


class Invitation(Request):
    pass


class Qr(Request):
    text: Annotated[str, Meta(max_length=120)]


class Carry(Request):
    token: Token


class Catalogue(Request):
    pass


class List(Request):
    after: Count = 0


class Unfinished(Request):
    pass


class Create(Request):
    game: Word
    options: dict[str, Any] = {}
    seats: list[Who] | None = None
    private: bool = False
    clock: float | None = None
    hints: bool = False


class Match(Request):
    game: Word
    options: dict[str, Any] = {}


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


class Hint(RoomRequest):
    pass


class Park(RoomRequest):
    pass


class Leave(RoomRequest):
    pass


class History(Request):
    after: Count | None = None


class Replay(Request):
    id: Count
    after: Count | None = None


class Review(Request):
    id: Count


class Standings(Request):
    game: Word
    after: Count = 0


REQUESTS: tuple[type[Request], ...] = (
    *(Hello, Ping, Invitation, Qr, Carry, Catalogue, List, Unfinished, Create, Match, Join, Seat),
    *(Move, Resign, Rematch, Claim, Chat, Hint, Park, Leave),
    *(History, Replay, Review, Standings),
)
