"""Tic-tac-toe on the wire. Cells are 1 to 9 in reading order, and seat 0 is X."""

from msgspec import Struct

from parlour_protocol.events import Event

NAME = "tictactoe"
MARKS = "XO"
EMPTY = "."


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Move(Struct, frozen=True):
    cell: int


class Marked(Event):
    seat: int
    cell: int


class View(Struct, frozen=True):
    board: str
    last: int | None
    line: tuple[int, ...]
