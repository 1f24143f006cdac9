"""Monte Carlo tree search with random playouts, which also proves wins, losses and draws."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour_server.ai.ultimate.bitboard import (
    CLOSED,
    COMPLETES,
    COUNT,
    DRAWS,
    FREE,
    FULL,
    GOES_ON,
    HAS_LINE,
    LOSES,
    MOVER,
    NTH,
    TARGET,
    WINS,
    WON,
    Ints,
    copy_into,
    empty_cells,
    list_moves,
    play,
    winning_move,
)
from parlour_server.ai.ultimate.compiled import compiled, inlined

# `mean` and `proof` are for the side that made `move`. Children lie side by side.
NODE = np.dtype(
    [
        ("mean", "f4"),
        ("doubt", "f4"),
        ("visits", "i4"),
        ("first", "i4"),
        ("children", "u1"),
        ("move", "u1"),
        ("proof", "u1"),
    ],
    align=True,
)
Nodes = NDArray[Any]

# The search's own registers.
USED, SEED = 0, 1
EXPLORATION = 0.7
UNTRIED = 1000


@inlined
def _next(seed: int) -> int:
    return seed * 6364136223846793005 + 1442695040888963407


@inlined
def _below(seed: int, bound: int) -> int:
    return (seed >> 33 & 0x7FFFFFFF) * bound >> 31


@inlined
def _play_out(position: Ints, registers: Ints) -> float:
    """Play at random, but never miss a win. Scores for the side that is not to move.

    Most of the time is spent here, so it keeps the position in locals and does not call `play`.
    The masks tell the compiler that no index is negative.
    """
    side, closed, target = position[MOVER] & 1, position[CLOSED], position[TARGET]
    mine, theirs, seed = position[WON + side], position[WON + 1 - side], registers[SEED]
    score = 0.0
    while closed != FULL:
        boards = FULL ^ closed if target == FREE else 1 << target
        if COMPLETES[mine & FULL] & boards:
            position[WON + side], position[CLOSED], position[TARGET] = mine, closed, target
            position[MOVER] = side
            if winning_move(position) >= 0:
                break
        if target == FREE:
            seed = _next(seed)
            target = NTH[boards & FULL, _below(seed, COUNT[boards & FULL]) & 15]
        board, seed = target & 15, _next(seed)
        cells = empty_cells(position, board) & FULL
        cell = NTH[cells, _below(seed, COUNT[cells]) & 15]
        position[9 * side + board] |= 1 << cell
        won = HAS_LINE[position[9 * side + board] & FULL]
        closed |= (won | (cells == 1 << cell)) << board
        mine, theirs, side, score = theirs, mine | won << board, side ^ 1, 1 - score
        target = FREE if closed >> cell & 1 else cell
    registers[SEED] = seed
    return 0.5 if closed == FULL else score


@inlined
def _expand(nodes: Nodes, at: int, position: Ints, moves: Ints, registers: Ints) -> None:
    count, moves[0] = 1, winning_move(position)
    if moves[0] < 0:
        count = list_moves(position, moves)
    first = registers[USED]
    registers[USED] += count
    nodes[at]["first"], nodes[at]["children"] = first, count
    for i in range(count):  # Shuffled, since the unvisited are tried in order.
        registers[SEED] = _next(registers[SEED])
        pick = i + _below(registers[SEED], count - i)
        child = nodes[first + i]
        child["move"], moves[pick] = moves[pick], moves[i]
        child["visits"] = child["children"] = child["proof"] = 0
        child["mean"], child["doubt"] = 0, UNTRIED


@inlined
def _select(nodes: Nodes, at: int) -> int:
    reach = np.float32(EXPLORATION * math.sqrt(math.log(nodes[at]["visits"] + 2)))
    first: int = nodes[at]["first"] & 0x7FFFFFFF
    best, best_urge = first, np.float32(-2)
    for index in range(first, first + nodes[at]["children"]):
        urge = nodes[index]["mean"] + reach * nodes[index]["doubt"]
        if urge > best_urge:
            best, best_urge = index, urge
    return best


@inlined
def _proof_from_children(nodes: Nodes, at: int) -> int:
    proof = WINS
    for index in range(nodes[at]["first"], nodes[at]["first"] + nodes[at]["children"]):
        reply = nodes[index]["proof"]
        if reply == WINS:
            proof = LOSES
            break
        if reply == GOES_ON or (reply == DRAWS and proof == WINS):
            proof = reply
    return proof


@compiled
def simulate(nodes: Nodes, root: Ints, registers: Ints, scratch: Ints, simulations: int) -> None:
    """Stops early once the root is proven. A full tree is searched on without growing."""
    position, moves, path = scratch[0], scratch[1], scratch[2]
    for _ in range(simulations):
        if nodes[0]["proof"]:
            break
        copy_into(position, root)
        at = depth = 0
        while not nodes[at]["proof"]:
            if not nodes[at]["children"]:
                if (at and not nodes[at]["visits"]) or registers[USED] + 81 > len(nodes):
                    break
                _expand(nodes, at, position, moves, registers)
            at = _select(nodes, at)
            depth += 1
            path[depth] = at
            result = play(position, nodes[at]["move"] // 9, nodes[at]["move"] % 9)
            if result != GOES_ON:
                nodes[at]["proof"] = result

        proof = nodes[at]["proof"]
        if proof:
            score = 1.0 if proof == WINS else 0.5 if proof == DRAWS else 0.0
        else:
            score = _play_out(position, registers)
        for level in range(depth, -1, -1):
            node = nodes[path[level]]
            if proof and level < depth:
                proof = node["proof"] = _proof_from_children(nodes, path[level])
            node["visits"] += 1
            node["doubt"] = 1 / math.sqrt(node["visits"])
            node["mean"] += (score - node["mean"]) / node["visits"]
            if proof == LOSES:
                node["mean"], node["doubt"] = -1, 0  # Never chosen again.
            score = 1 - score
