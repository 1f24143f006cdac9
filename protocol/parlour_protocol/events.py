"""What has just happened. Everyone in a room gets the same events, so none holds a secret."""

from typing import Literal

from msgspec import Struct


class Event(Struct, tag=str.lower, omit_defaults=True):
    pass


class Started(Event):
    pass


Deed = Literal[
    "sat",
    "watching",
    "left",
    "away",
    "back",
    "rematch",
    "gave_up",
    "timed_out",
    "removed",
    "declined",
]


class TakenBack(Event):
    seat: int
    plies: int


class Did(Event):
    """Someone did something in the room that is not a move."""

    name: str
    what: Deed
