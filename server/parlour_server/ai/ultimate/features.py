"""A position as the network sees it: eleven groups of bits, from the side to move.

Nine groups are the small boards, one is the big board, and one is where the side must play. A
move changes a few bits of two or three of them.
"""

import numpy as np

from parlour_server.ai.ultimate.bitboard import (
    CLOSED,
    COMPLETES,
    COUNT,
    FREE,
    FULL,
    HAS_LINE,
    LINE_MASKS,
    TARGET,
    WON,
    Ints,
    empty_cells,
)
from parlour_server.ai.ultimate.compiled import inlined

BIG_BOARD, TO_PLAY, GROUPS = 9, 10, 11
GROUP_BITS = 64

# Which of the eight lines lie wholly within a grid.
_LINES_IN = np.array(
    [sum(1 << i for i, line in enumerate(LINE_MASKS) if grid & line == line) for grid in range(512)]
)


@inlined
def _threats(position: Ints, side: int, board: int) -> int:
    cells: int = COMPLETES[position[9 * side + board] & FULL] & empty_cells(position, board)
    return cells


@inlined
def board_bits(position: Ints, side: int, board: int) -> int:
    if position[CLOSED] >> board & 1:
        return 0
    mine, theirs = position[9 * side + board] & FULL, position[9 - 9 * side + board] & FULL
    wins, losses = _threats(position, side, board), _threats(position, 1 - side, board)
    flags = (wins > 0) | (losses > 0) << 1 | (_LINES_IN[FULL ^ theirs] == 0) << 2
    flags |= (_LINES_IN[FULL ^ mine] == 0) << 3
    bits: int = mine | theirs << 9 | wins << 18 | losses << 27 | flags << 36
    return bits


@inlined
def big_board_bits(position: Ints, side: int) -> int:
    mine, theirs = position[WON + side] & FULL, position[WON + 1 - side] & FULL
    free = FULL ^ position[CLOSED] & FULL
    marks: int = mine | theirs << 9 | (FULL ^ free ^ mine ^ theirs) << 36
    threats: int = (COMPLETES[mine] & free) << 18 | (COMPLETES[theirs] & free) << 27
    lines: int = _LINES_IN[mine | free] << 45 | _LINES_IN[theirs | free] << 53
    return marks | threats | lines


@inlined
def to_play_bits(position: Ints, side: int) -> int:
    target: int = position[TARGET]
    if target == FREE:
        return 1 << target
    # Where the opponent would win a board, or be free to choose one.
    risky = position[CLOSED]
    for board in range(9):
        risky |= (_threats(position, 1 - side, board) > 0) << board
    safe_cells: int = min(3, COUNT[empty_cells(position, target) & ~risky & FULL])
    bits: int = 1 | (_threats(position, side, target) > 0) << 10
    bits |= (_threats(position, 1 - side, target) > 0) << 19
    return bits << target | 1 << 28 + safe_cells


@inlined
def group_bits(position: Ints, side: int, group: int) -> int:
    if group == TO_PLAY:
        return to_play_bits(position, side)
    return (
        big_board_bits(position, side) if group == BIG_BOARD else board_bits(position, side, group)
    )


@inlined
def is_dead_draw(position: Ints) -> bool:
    """Neither side can still make a line."""
    free = FULL ^ position[CLOSED] & FULL
    return not (HAS_LINE[position[WON] | free] or HAS_LINE[position[WON + 1] | free])
