from typing import Annotated, Literal

from msgspec import Meta, Struct

Level = Literal["easy", "normal", "hard", "1", "2", "3", "4", "5", "6", "7", "8"]
Who = Literal[
    "me", "open", "ai", "ai:easy", "ai:normal", "ai:hard",
    "ai:1", "ai:2", "ai:3", "ai:4", "ai:5", "ai:6", "ai:7", "ai:8",
]  # fmt: skip

Format = Literal["timed", "round_robin", "knockout", "rounds"]
Moderation = Literal[
    "mute",
    "unmute",
    "kick",
    "ban",
    "unban",
    "close",
    "end",
    "free",
    "demote",
    "rename",
    "merge",
    "delete",
]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Word = Annotated[str, Meta(max_length=32)]
Token = Annotated[str, Meta(max_length=256)]
Name = Annotated[str, Meta(max_length=100)]


class Request(Struct, tag=str.lower, kw_only=True, omit_defaults=True):
    ref: int | None = None


class Ping(Request):
    pass


class Number(Request):
    """Reads a number as a person typed it, for a client that has no reader of its own."""

    text: Word
    money: bool = False  # Then the answer is in hundredths.
