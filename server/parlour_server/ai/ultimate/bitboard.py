"""Ultimate tic-tac-toe as bits: nine for each side of each board. A move is 9 * board + cell."""

import numpy as np
from numpy.typing import NDArray

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import View
from parlour_server.ai.ultimate.compiled import inlined
from parlour_server.games.board import LINES

Ints = NDArray[np.int64]

# A position is one array: X's nine boards, O's nine, and then these.
WON = 18  # The boards that X has won, and next to it O's.
CLOSED = 20
TARGET = 21  # The board that must be played in, or FREE.
MOVER = 22
SIZE = 23

FREE = 9
FULL = 511

# What a move did, for the side that made it.
GOES_ON, WINS, DRAWS, LOSES = 0, 1, 2, 3

LINE_MASKS = [sum(1 << cell - 1 for cell in line) for line in LINES]
_BITS = [[bit for bit in range(9) if grid >> bit & 1] for grid in range(512)]
HAS_LINE = np.array([any(grid & line == line for line in LINE_MASKS) for grid in range(512)])
COUNT = np.array([len(bits) for bits in _BITS], np.uint8)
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
    return np.array([*boards, *won, FULL ^ bits(view.big, EMPTY), target, mover], np.int64)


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
    """A move that wins the whole game at once, or -1."""
    side, move = position[MOVER], -1
    boards = COMPLETES[position[WON + side]] & open_boards(position)
    for i in range(COUNT[boards]):
        board = NTH[boards, i]
        cells = COMPLETES[position[9 * side + board]] & empty_cells(position, board)
        if cells:
            move = 9 * board + NTH[cells, 0]
    return move


@inlined
def play(position: Ints, board: int, cell: int) -> int:
    side, result = position[MOVER], GOES_ON
    position[9 * side + board] |= 1 << cell
    if HAS_LINE[position[9 * side + board]]:
        position[WON + side] |= 1 << board
        position[CLOSED] |= 1 << board
        if HAS_LINE[position[WON + side]]:
            result = WINS
    elif not empty_cells(position, board):
        position[CLOSED] |= 1 << board
    if result == GOES_ON and position[CLOSED] == FULL:
        result = DRAWS
    position[TARGET] = FREE if position[CLOSED] >> cell & 1 else cell
    position[MOVER] = 1 - side
    return result
