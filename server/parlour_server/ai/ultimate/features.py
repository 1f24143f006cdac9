"""A position as the network sees it: twelve groups of bits, from the side to move.

Nine groups are the small boards. The others are the big board, the boards that are about to fall,
and where the side must play. A move changes a few bits of three or four of them.
"""

from functools import reduce
from itertools import combinations, compress
from operator import or_

import numpy as np

from parlour_server.ai.ultimate.bitboard import (
    CLOSED,
    COMPLETES,
    COUNT,
    FREE,
    FULL,
    LINE_MASKS,
    RIPE,
    TARGET,
    WON,
    Ints,
    empty_cells,
)
from parlour_server.ai.ultimate.compiled import inlined

BIG_BOARD, STAKES, TO_PLAY, GROUPS = 9, 10, 11, 12
GROUP_BITS = 64

# Which of the eight lines lie wholly within a grid.
_LINES_IN = np.array(
    [sum(1 << i for i, line in enumerate(LINE_MASKS) if grid & line == line) for grid in range(512)]
)
# Which have exactly one of a grid's cells.
_LINES_BEGUN = np.array(
    [
        sum(1 << i for i, line in enumerate(LINE_MASKS) if COUNT[grid & line] == 1)
        for grid in range(512)
    ]
)
# The cells at which any two of these lines cross.
_CROSSINGS = np.array(
    [
        reduce(or_, (a & b for a, b in combinations(compress(LINE_MASKS, bits), 2)), 0)
        for bits in np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], 1, bitorder="little")
    ]
)


@inlined
def _threats(position: Ints, side: int, board: int) -> int:
    cells: int = COMPLETES[position[9 * side + board] & FULL] & empty_cells(position, board)
    return cells


@inlined
def _progress(mine: int, theirs: int) -> int:
    """How near a side is to taking a board, from 0 to 6."""
    empty, begun = FULL ^ (mine | theirs), _LINES_BEGUN[mine] & _LINES_IN[FULL ^ theirs]
    threats = COUNT[COMPLETES[mine] & empty]
    if threats:
        return 6 if threats > 1 else 5 if begun else 4
    return 3 if _CROSSINGS[begun] & empty else min(2, int(COUNT[begun]))


@inlined
def board_bits(position: Ints, side: int, board: int) -> int:
    if position[CLOSED] >> board & 1:
        return 0
    mine, theirs = position[9 * side + board] & FULL, position[9 - 9 * side + board] & FULL
    wins, losses = _threats(position, side, board), _threats(position, 1 - side, board)
    flags = (wins > 0) | (losses > 0) << 1 | (_LINES_IN[FULL ^ theirs] == 0) << 2
    flags |= (_LINES_IN[FULL ^ mine] == 0) << 3
    if mine | theirs:
        flags |= 1 << 4 + _progress(mine, theirs) | 1 << 11 + _progress(theirs, mine)
        flags |= 1 << 17 + COUNT[mine | theirs]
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
def stakes_bits(position: Ints, side: int) -> int:
    """For each side, the ripe boards that would end the game, and the lines that ripe ones make.

    Then the lead in boards won, the number that are closed, and the lead in ripe ones.
    """
    bits: int = 0
    lead = ripe_lead = 0
    for rival in range(2):
        won, ripe = position[WON + (side ^ rival)] & FULL, position[RIPE + (side ^ rival)] & FULL
        lines = min(2, COUNT[_LINES_IN[won | ripe]])
        bits |= (COMPLETES[won] & ripe | 1 << 9 + lines) << 12 * rival
        lead, ripe_lead = COUNT[won] - lead, COUNT[ripe] - ripe_lead
    bits |= 1 << 28 + max(-4, min(4, lead)) | 1 << 33 + COUNT[position[CLOSED] & FULL]
    whole: int = bits | 1 << 47 + max(-4, min(4, ripe_lead))
    return whole


@inlined
def to_play_bits(position: Ints, side: int) -> int:
    """Which board it is, and apart from that what it holds: its cells say where a move can send."""
    target: int = position[TARGET]
    if target == FREE:
        return 1 << target
    mine, theirs = position[9 * side + target], position[9 - 9 * side + target]
    wins, losses = _threats(position, side, target), _threats(position, 1 - side, target)
    which: int = (1 | (wins > 0) << 10 | (losses > 0) << 19) << target
    holds: int = mine << 32 | theirs << 41 | wins << 50

    # How many cells leave the opponent no choice of board, and no board or no game to win.
    binding, ripe = empty_cells(position, target) & ~position[CLOSED], position[RIPE + 1 - side]
    fatal = COMPLETES[position[WON + 1 - side]] & ripe
    exits: int = 1 << 28 + min(3, COUNT[binding & ~ripe])
    if fatal:
        exits |= 1 << 59 + min(3, COUNT[binding & ~fatal])
    return which | holds | exits


@inlined
def group_bits(position: Ints, side: int, group: int) -> int:
    if group < BIG_BOARD:
        return board_bits(position, side, group)
    if group == BIG_BOARD:
        return big_board_bits(position, side)
    return stakes_bits(position, side) if group == STAKES else to_play_bits(position, side)
