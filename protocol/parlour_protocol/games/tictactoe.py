"""Tic-tac-toe on the wire. Cells are 1 to 9 in reading order, and seat 0 is X."""

from msgspec import Struct

from parlour_protocol.description import Description
from parlour_protocol.events import Event

NAME = "tictactoe"
MARKS = "XO"
EMPTY = "."

ABOUT = Description(
    NAME,
    "Tic-tac-toe",
    "Three in a row",
    "board",
    rules=(
        "X begins, and the players take turns to mark an empty cell. Three in a row wins: "
        "across, down or corner to corner. A full board with no line is a draw.",
        "The hard AI cannot be beaten. Easy and normal can.",
    ),
    sides=("X", "O"),
    seats=(2, 2),
    reviews=True,
)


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
