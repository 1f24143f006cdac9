"""Nim on the wire. Forms, flags, menus and help are made from `ABOUT`.

Each option is a field of `Options`, in the same order and with the same default. It is a whole
number, or one of some strings, as in `Option("size", "Size", "7x6", ("7x6", "8x7"))`.
"""

from msgspec import Struct

from parlour_protocol.description import Description, Option
from parlour_protocol.events import Event

ABOUT = Description(
    "nim",
    "Nim",
    "Take the last stick",
    "board",
    rules=("Take one, two or three sticks. Whoever takes the last one wins.",),
    sides=("First", "Second"),
    seats=(2, 2),
    options=(Option("sticks", "Sticks", "21"),),
    reviews=True,  # As its opponent is an Analyst.
)


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    sticks: int = 21


class Move(Struct, frozen=True):
    take: int


class Took(Event):
    seat: int
    sticks: int


class View(Struct, frozen=True):
    sticks: int
