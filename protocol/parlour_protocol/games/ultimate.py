"""Ultimate tic-tac-toe on the wire. Boards and cells are 1 to 9 in reading order."""

from msgspec import Struct

from parlour_protocol.events import Event

NAME = "ultimate"
DRAWN = "#"
ANYWHERE = "*"


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    pass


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
