"""Ultimate tic-tac-toe as bits: nine for each side of each board. A move is 9 * board + cell."""

import numpy as np
from numpy.typing import NDArray

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import BOARDS, View
from parlour_server.ai.ultimate.compiled import inlined
from parlour_server.games.nine_places import LINES

Ints = NDArray[np.int64]

# A position is one array: X's nine boards, O's nine, and then these.
WON = 18  # The boards that X has won, and next to it O's.
CLOSED = 20
TARGET = 21  # The board that must be played in, or FREE.
MOVER = 22
RIPE = 23  # The open boards that X could win with one mark, and next to it O's.
BY_BOARDS = 25  # Whether a game with no line goes to whoever has more boards.
SIZE = 26

FREE = 9
FULL = 511

# What a move did, for the side that made it.
GOES_ON, WINS, DRAWS, LOSES = 0, 1, 2, 3

LINE_MASKS = [sum(1 << cell - 1 for cell in line) for line in LINES]
_BITS = [[bit for bit in range(9) if grid >> bit & 1] for grid in range(512)]
HAS_LINE = np.array([any(grid & line == line for line in LINE_MASKS) for grid in range(512)])
COUNT = np.array([len(bits) for bits in _BITS], np.int8)
NTH = np.array([bits + [0] * (9 - len(bits)) for bits in _BITS], np.uint8)
# The cells that would give a grid a line.
COMPLETES = np.array(
    [sum(1 << bit for bit in range(9) if HAS_LINE[grid | 1 << bit]) for grid in range(512)],
    np.int16,
)


def position_of(view: View, mover: int) -> Ints:
    def bits(grid: str, mark: str) -> int:
        return sum(1 << cell for cell in range(9) if grid[cell] == mark)

    boards = [bits(grid, mark) for mark in MARKS for grid in view.boards]
    won = [bits(view.big, mark) for mark in MARKS]
    target = view.open[0] - 1 if len(view.open) == 1 else FREE
    closed, empty = FULL ^ bits(view.big, EMPTY), [bits(grid, EMPTY) for grid in view.boards]
    ripe = [
        sum(1 << b for b in range(9) if COMPLETES[boards[9 * side + b]] & empty[b]) & ~closed
        for side in (0, 1)
    ]
    return np.array(
        [*boards, *won, closed, target, mover, *ripe, view.tiebreak == BOARDS], np.int64
    )


@inlined
def copy_into(copy: Ints, position: Ints) -> None:
    for i in range(SIZE):
        copy[i] = position[i]


@inlined
def open_boards(position: Ints) -> int:
    boards: int = FULL ^ position[CLOSED] if position[TARGET] == FREE else 1 << position[TARGET]
    return boards


@inlined
def empty_cells(position: Ints, board: int) -> int:
    cells: int = FULL ^ (position[board] | position[9 + board])
    return cells


@inlined
def list_moves(position: Ints, moves: Ints) -> int:
    """Fill `moves`, and return how many there are."""
    count, boards = 0, open_boards(position)
    for i in range(COUNT[boards]):
        board = NTH[boards, i]
        cells = empty_cells(position, board)
        for j in range(COUNT[cells]):
            moves[count] = 9 * board + NTH[cells, j]
            count += 1
    return count


@inlined
def winning_move(position: Ints) -> int:
    """A move that makes a line of boards at once, or -1."""
    side = position[MOVER]
    boards = COMPLETES[position[WON + side] & FULL] & position[RIPE + side] & open_boards(position)
    if not boards:
        return -1
    board = NTH[boards, 0]
    move: int = (
        9 * board + NTH[COMPLETES[position[9 * side + board]] & empty_cells(position, board), 0]
    )
    return move


@inlined
def foregone_result(position: Ints) -> int:
    """For the side that has just moved, if no play can change it. Otherwise GOES_ON."""
    free, side = FULL ^ position[CLOSED] & FULL, 1 - position[MOVER] & 1
    mine, theirs = position[WON + side] & FULL, position[WON + 1 - side] & FULL
    if not position[BY_BOARDS]:
        return GOES_ON if HAS_LINE[mine | free] or HAS_LINE[theirs | free] else DRAWS
    if COUNT[mine] > COUNT[theirs | free] and not HAS_LINE[theirs | free]:
        return WINS
    if COUNT[theirs] > COUNT[mine | free] and not HAS_LINE[mine | free]:
        return LOSES
    return GOES_ON if free else DRAWS


@inlined
def play(position: Ints, board: int, cell: int) -> int:
    side, bit, result = position[MOVER] & 1, 1 << board, GOES_ON
    mine, theirs = (
        (position[9 * side + board] | 1 << cell) & FULL,
        position[9 - 9 * side + board] & FULL,
    )
    position[9 * side + board], position[MOVER] = mine, 1 - side
    empty = 0 if HAS_LINE[mine] else FULL ^ (mine | theirs)
    position[RIPE + side] = position[RIPE + side] & ~bit | (COMPLETES[mine] & empty > 0) << board
    position[RIPE + 1 - side] &= ~((COMPLETES[theirs] & empty == 0) << board)
    if not empty:
        position[CLOSED] |= bit
        position[WON + side] |= HAS_LINE[mine] << board
        if HAS_LINE[position[WON + side]]:
            result = WINS
        elif position[CLOSED] == FULL:
            result = foregone_result(position)
    position[TARGET] = FREE if position[CLOSED] >> cell & 1 else cell
    return result
