"""A best-first search that also proves wins, losses and draws.

Each simulation walks down to a leaf, by value and by doubt, and has the network weigh all of that
leaf's moves. A node's value mixes the minimax of its children with the mean of what came up
through it.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from parlour_server.ai.ultimate.bitboard import (
    COUNT,
    DRAWS,
    GOES_ON,
    LOSES,
    MOVER,
    SIZE,
    WINS,
    Ints,
    copy_into,
    list_moves,
    play,
    winning_move,
)
from parlour_server.ai.ultimate.compiled import compiled, inlined
from parlour_server.ai.ultimate.features import (
    BIG_BOARD,
    STAKES,
    TO_PLAY,
    big_board_bits,
    board_bits,
    group_bits,
    is_dead_draw,
    stakes_bits,
    to_play_bits,
)
from parlour_server.ai.ultimate.network import WIDE, Floats, change, finish
from parlour_server.ai.ultimate.nodes import NODE, Nodes


class Tuning(NamedTuple):
    exploration: float = 0.04
    mean_share: float = 0.6
    # The network is less sure late in a game, so exploration grows by this much from move 15 to 40.
    late: float = 0.15


class Tree(NamedTuple):
    """All the memory of a search, since compiled code makes none."""

    nodes: Nodes
    used: Ints
    position: Ints
    child: Ints
    moves: Ints
    path: Ints
    before: Floats
    sums: Floats
    hidden: Floats


def new_tree(most_nodes: int) -> Tree:
    counts = (np.zeros(size, np.int64) for size in (1, SIZE, SIZE, 81, 83))
    layers = (np.zeros(WIDE, np.float32) for _ in range(3))
    return Tree._make((np.empty(most_nodes, NODE), *counts, *layers))


@inlined
def _set(node: Any, value: float, proof: int) -> None:
    if proof != GOES_ON:
        value = 1.0 if proof == WINS else 0.0 if proof == DRAWS else -1.0
    node["value"] = node["minimax"] = node["mean"] = value
    node["visits"], node["first"], node["children"], node["proof"] = 1, 0, 0, proof
    node["doubt"] = 0 if proof == LOSES else 1


@compiled
def clear(tree: Tree) -> None:
    tree.used[0] = 1
    _set(tree.nodes[0], 0.0, GOES_ON)


@inlined
def _expand(tree: Tree, weights: Floats, at: int) -> None:
    position, child, moves, before, sums = (
        tree.position,
        tree.child,
        tree.moves,
        tree.before,
        tree.sums,
    )
    count, moves[0] = 1, winning_move(position)
    if moves[0] < 0:
        count = list_moves(position, moves)
    first, side = tree.used[0], 1 - position[MOVER]
    tree.used[0] += count
    tree.nodes[at]["first"], tree.nodes[at]["children"] = first, count

    for i in range(WIDE):
        before[i] = 0
    for group in range(TO_PLAY):
        change(weights, before, group, 0, group_bits(position, side, group))
    big_board, stakes = big_board_bits(position, side), stakes_bits(position, side)

    for index in range(count):
        board, value = moves[index] // 9, 0.0
        copy_into(child, position)
        proof = play(child, board, moves[index] % 9)
        if proof == GOES_ON and winning_move(child) >= 0:
            proof = LOSES
        elif proof == GOES_ON and is_dead_draw(child):
            proof = DRAWS
        elif proof == GOES_ON:
            for i in range(WIDE):
                sums[i] = before[i]
            change(
                weights,
                sums,
                board,
                board_bits(position, side, board),
                board_bits(child, side, board),
            )
            change(weights, sums, BIG_BOARD, big_board, big_board_bits(child, side))
            change(weights, sums, STAKES, stakes, stakes_bits(child, side))
            change(weights, sums, TO_PLAY, 0, to_play_bits(child, side))
            value = -finish(weights, sums, tree.hidden)
        tree.nodes[first + index]["move"] = moves[index]
        _set(tree.nodes[first + index], value, proof)


@inlined
def _select(nodes: Nodes, at: int, exploration: float) -> int:
    reach = np.float32(exploration * math.sqrt(math.log(nodes[at]["visits"] + 1)))
    children = nodes[nodes[at]["first"] : nodes[at]["first"] + nodes[at]["children"]]
    best, best_urge = 0, np.float32(-2)
    for index in range(len(children)):
        urge = children[index]["value"] + reach * children[index]["doubt"]
        if urge > best_urge:
            best, best_urge = index, urge
    chosen: int = nodes[at]["first"] + best
    return chosen


@inlined
def _back_up(nodes: Nodes, at: int, found: float, mean_share: float) -> None:
    node = nodes[at]
    children = nodes[node["first"] : node["first"] + node["children"]]
    if node["proof"] == GOES_ON and len(children):
        best, proofs = np.float32(-1), 0
        for index in range(len(children)):
            best = max(best, children[index]["minimax"])
            proofs |= 1 << children[index]["proof"]
        node["minimax"] = -best
        if proofs >> WINS & 1:
            node["proof"] = LOSES
        elif not proofs >> GOES_ON & 1:
            node["proof"] = DRAWS if proofs >> DRAWS & 1 else WINS
    node["visits"] += 1
    node["mean"] += (found - node["mean"]) / node["visits"]
    node["doubt"] = 0 if node["proof"] == LOSES else 1 / math.sqrt(node["visits"])
    share = mean_share if node["proof"] == GOES_ON else 0.0
    node["value"] = node["minimax"] + share * (node["mean"] - node["minimax"])


@compiled
def simulate(tree: Tree, weights: Floats, tuning: Tuning, root: Ints, simulations: int) -> int:
    """Returns how many were done: fewer once the root is proven, or the tree is full."""
    nodes, path, ply = tree.nodes, tree.path, 0
    for board in range(18):
        ply += COUNT[root[board]]
    for done in range(simulations):
        if nodes[0]["proof"] != GOES_ON or tree.used[0] + 81 > len(nodes):
            return done
        copy_into(tree.position, root)
        at = depth = 0
        while nodes[at]["children"] and nodes[at]["proof"] == GOES_ON:
            lateness = min(1.0, max(0.0, (ply + depth - 15) / 25))
            at = _select(nodes, at, tuning.exploration + tuning.late * lateness)
            depth += 1
            path[depth] = at
            play(tree.position, nodes[at]["move"] // 9, nodes[at]["move"] % 9)
        found = nodes[at]["minimax"]
        if nodes[at]["proof"] == GOES_ON:
            _expand(tree, weights, at)
            found = -nodes[_select(nodes, at, 0.0)]["minimax"]
        for level in range(depth, -1, -1):
            _back_up(nodes, path[level], found, tuning.mean_share)
            found = -found
    return simulations


@inlined
def merit(node: Any) -> float:
    """How good a move is to play, where `_select` asks how good it is to look at."""
    if node["proof"] == WINS:
        return 2.0
    if node["proof"] == LOSES:
        return -3 + min(1.0, 1e-6 * node["visits"])  # The hardest loss to find.
    # Among proven draws, the one in which the opponent most often went wrong.
    sure: float = (
        node["value"] + 0.01 * node["mean"] - (node["proof"] == GOES_ON) * 0.1 * node["doubt"]
    )
    return sure
