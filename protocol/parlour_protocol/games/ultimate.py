"""Ultimate tic-tac-toe on the wire. Boards and cells are 1 to 9 in reading order."""

from msgspec import Struct

from parlour_protocol.description import Description, Option
from parlour_protocol.events import Event

NAME = "ultimate"
DRAWN = "#"
ANYWHERE = "*"

TIEBREAKS = DRAW, BOARDS = "draw", "boards"

_AIM = (
    "Win three small boards in a row. The cell that you play sends your opponent to the board "
    "in the same place: the top left cell, to the top left board."
)
_CLOSED = "A board that is won or full is closed, and whoever is sent there plays in any open one."
_BY_BOARDS = "With no line and no move left, whoever has won more boards wins. Level, it is a draw."

ABOUT = Description(
    NAME,
    "Ultimate tic-tac-toe",
    "Nine boards in one",
    "board",
    rules=(_AIM, f"{_CLOSED} With no line and no move left, the game is a draw."),
    options=(
        Option(
            "tiebreak", "Tie-break", DRAW, TIEBREAKS, {BOARDS: (_AIM, f"{_CLOSED} {_BY_BOARDS}")}
        ),
    ),
    sides=("X", "O"),
    seats=(2, 2),
    levels=("easy", "2", "3", "normal", "5", "6", "7", "hard"),
    minutes=6,
    reviews=True,
)


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    tiebreak: str = DRAW


class Move(Struct, frozen=True):
    board: int
    cell: int


class Marked(Event):
    seat: int
    board: int
    cell: int


class Closed(Event):
    board: int
    mark: str


class View(Struct, frozen=True):
    boards: tuple[str, ...]
    big: str
    open: tuple[int, ...]
    # For each open board, where each cell would send the opponent: a digit, ANYWHERE, or "."
    sends: tuple[str, ...]
    last: Move | None
    line: tuple[int, ...]
    tiebreak: str = DRAW
