"""A best-first search that also proves wins, losses and draws.

Each simulation walks down to a leaf, by value and by doubt, and has the network weigh all of that
leaf's moves. A node's value mixes the minimax of its children with the mean of what came up
through it. Lines that reach the same position share its children.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from parlour_server.ai.ultimate.bitboard import (
    CLOSED,
    COUNT,
    DRAWS,
    GOES_ON,
    LOSES,
    MOVER,
    RIPE,
    SIZE,
    TARGET,
    WINS,
    WON,
    Ints,
    empty_cells,
    foregone_result,
    list_moves,
    play,
    winning_move,
)
from parlour_server.ai.ultimate.compiled import compiled, inlined, within
from parlour_server.ai.ultimate.features import (
    BIG_BOARD,
    GROUPS,
    STAKES,
    TO_PLAY,
    big_board_bits,
    stakes_bits,
    to_play_bits,
)
from parlour_server.ai.ultimate.nodes import NODE, Nodes
from parlour_server.ai.ultimate.quantised import (
    Network,
    board_key,
    board_row,
    evaluate,
    group_row,
    stirred,
)
from parlour_server.ai.ultimate.vectors import load, store

_INDEX_MASK = (1 << 24) - 1  # Of an entry in `known`. The rest of it is its position's key.
_REACH = np.sqrt(np.log(np.arange(1, 1025))).astype(np.float32)  # By visits.
_LATENESS = np.clip((np.arange(83) - 20) / 25, 0, 1).astype(np.float32)  # By ply.
_BOARD_OF, _CELL_OF = (each.astype(np.uint8) for each in np.divmod(np.arange(256), 9))
# The network is seldom far wrong, so a move that it dislikes waits. Once tried, a move is owed a
# few more visits, since one unlucky line would otherwise bury it. Little of that doubt lasts.
_UNTRIED_DOUBT, _LASTING_DOUBT = 0.125, 0.06


class Tuning(NamedTuple):
    exploration: float = 0.1
    # The network is less sure late in a game, so exploration grows by this much from move 20 to 45.
    late: float = 0.47
    # The root explores so many times more, since only its choice is played.
    root: float = 3.7
    mean_share: float = 0.52
    # The minimax of a few visits is noisy, so the mean's share is larger by this / √visits.
    early_mean_share: float = 0.45


class Tree(NamedTuple):
    """All the memory of a search, since compiled code makes none."""

    nodes: Nodes
    used: Ints
    position: Ints
    child: Ints
    moves: Ints
    path: Ints
    known: Ints  # A hash table of where the children of a position lie.


def new_tree(most_nodes: int) -> Tree:
    entries = 1 << (most_nodes // 16).bit_length()
    counts = (np.zeros(size, np.int64) for size in (1, SIZE, SIZE, 81, 83, entries))
    return Tree._make((np.empty(most_nodes, NODE), *counts))


@within
def _set(node: Any, value: float, proof: int, plies: int) -> None:
    if proof != GOES_ON:
        value = 1.0 if proof == WINS else 0.0 if proof == DRAWS else -1.0
    node["value"] = node["minimax"] = node["mean"] = value
    node["visits"], node["first"], node["children"] = 1, 0, 0
    node["proof"], node["plies"] = proof, plies
    node["doubt"] = 0 if proof == LOSES else _UNTRIED_DOUBT


@compiled
def clear(tree: Tree) -> None:
    tree.used[0] = 1
    _set(tree.nodes[0], 0.0, GOES_ON, 0)
    for entry in range(len(tree.known)):
        tree.known[entry] = 0


@within
def _key(position: Ints) -> int:
    big = position[WON] | position[WON + 1] << 9 | position[TARGET] << 18 | position[MOVER] << 22
    key = stirred(GROUPS, big)
    for board in range(9):
        key += board_key(position, 1 - position[MOVER] & 1, board)
    return key


@within
def _cells_left(position: Ints) -> int:
    cells = 0
    for board in range(9):
        cells += 0 if position[CLOSED] >> board & 1 else COUNT[empty_cells(position, board)]
    return cells


@within
def _weigh_moves(tree: Tree, network: Network, first: int, count: int) -> None:
    position, child, side = tree.position, tree.child, 1 - tree.position[MOVER] & 1
    big_board, stakes = big_board_bits(position, side), stakes_bits(position, side)
    before = group_row(network, BIG_BOARD, big_board) + group_row(network, STAKES, stakes)
    for board in range(9):
        before = before + board_row(network, position, side, board)
    for index in range(count):
        move, value, plies = tree.moves[index] & 127, 0.0, 0
        board = _BOARD_OF[move]
        store(child, 0, load(position, 0, SIZE))
        proof = play(child, board, _CELL_OF[move])
        has_closed = child[CLOSED] != position[CLOSED]
        if proof == GOES_ON and winning_move(child) >= 0:
            proof, plies = LOSES, 1
        elif proof == GOES_ON and foregone_result(child) != GOES_ON:
            proof, plies = foregone_result(child), _cells_left(child)
        elif proof == GOES_ON:
            sums = before - board_row(network, position, side, board)
            sums = sums + board_row(network, child, side, board)
            sums = sums + group_row(network, TO_PLAY, to_play_bits(child, side))
            if has_closed:
                sums = sums - group_row(network, BIG_BOARD, big_board)
                sums = sums + group_row(network, BIG_BOARD, big_board_bits(child, side))
            if has_closed or child[RIPE] != position[RIPE] or child[RIPE + 1] != position[RIPE + 1]:
                sums = sums - group_row(network, STAKES, stakes)
                sums = sums + group_row(network, STAKES, stakes_bits(child, side))
            value = -evaluate(network, sums)
        tree.nodes[first + index]["move"] = move
        _set(tree.nodes[first + index], value, proof, plies)


@within
def _expand(tree: Tree, network: Network, at: int) -> None:
    key = _key(tree.position)
    slot = key >> 8 & len(tree.known) - 1
    entry = tree.known[slot]
    count, tree.moves[0] = 1, winning_move(tree.position)
    if tree.moves[0] < 0:
        count = list_moves(tree.position, tree.moves)
    first = entry & _INDEX_MASK
    if not first or (entry ^ key) & ~_INDEX_MASK:
        first = tree.used[0]
        tree.used[0], tree.known[slot] = first + count, key & ~_INDEX_MASK | first
        _weigh_moves(tree, network, first, count)
    tree.nodes[at]["first"], tree.nodes[at]["children"] = first, count


@within
def _select(nodes: Nodes, at: int, exploration: float) -> int:
    node = nodes[at]
    visits = node["visits"]
    reach = _REACH[visits & 1023] if visits < 1024 else np.float32(math.sqrt(math.log(visits + 1)))
    reach *= np.float32(exploration)
    best, best_urge = node["first"], np.float32(-2)
    for step in range(node["children"]):
        index = node["first"] + np.uint32(step)
        urge = nodes[index]["value"] + reach * nodes[index]["doubt"]
        best = index if urge > best_urge else best
        best_urge = max(urge, best_urge)
    return np.int64(best)  # type: ignore[return-value]


@within
def _prove(nodes: Nodes, node: Any, proofs: int) -> None:
    """The winner takes the shortest way, and the loser the longest."""
    wins = proofs >> WINS & 1
    node["proof"] = LOSES if wins else DRAWS if proofs >> DRAWS & 1 else WINS
    plies = 81 if wins else 0
    for step in range(node["children"]):
        child = nodes[node["first"] + step]
        if not wins:
            plies = max(plies, child["plies"])
        elif child["proof"] == WINS:
            plies = min(plies, child["plies"])
    node["plies"] = plies + 1


@within
def _back_up(nodes: Nodes, at: int, found: float, tuning: Tuning) -> None:
    node = nodes[at]
    if node["proof"] == GOES_ON:
        best, proofs = np.float32(-1), 0
        for step in range(node["children"]):
            child = nodes[node["first"] + np.uint32(step)]
            best = max(best, child["minimax"])
            proofs |= 1 << child["proof"]
        node["minimax"] = -best
        if proofs >> WINS & 1 or not proofs >> GOES_ON & 1:
            _prove(nodes, node, proofs)
    node["visits"] += 1
    share = np.float32(1) / np.float32(node["visits"])
    node["mean"] += (found - node["mean"]) * share
    noise = np.sqrt(share)
    node["doubt"] = 0 if node["proof"] == LOSES else share + np.float32(_LASTING_DOUBT) * noise
    share = np.float32(tuning.mean_share) + np.float32(tuning.early_mean_share) * noise
    share *= node["proof"] == GOES_ON
    node["value"] = node["minimax"] + share * (node["mean"] - node["minimax"])


@compiled
def simulate(tree: Tree, network: Network, tuning: Tuning, root: Ints, simulations: int) -> int:
    """Returns how many were done: fewer once the root is proven, or the tree is full."""
    nodes, path, ply = tree.nodes, tree.path, 0
    for board in range(18):
        ply += COUNT[root[board]]
    for done in range(simulations):
        if nodes[0]["proof"] != GOES_ON or tree.used[0] + 81 > len(nodes):
            return done
        store(tree.position, 0, load(root, 0, SIZE))
        at = depth = 0
        while nodes[at]["children"] and nodes[at]["proof"] == GOES_ON:
            exploration = tuning.exploration + tuning.late * _LATENESS[ply + depth]
            at = _select(nodes, at, exploration * (1.0 if depth else tuning.root))
            depth += 1
            path[depth] = at
            play(tree.position, _BOARD_OF[nodes[at]["move"]], _CELL_OF[nodes[at]["move"]])
        found = nodes[at]["minimax"]
        if nodes[at]["proof"] == GOES_ON:
            _expand(tree, network, at)
            found = -nodes[_select(nodes, at, 0.0)]["minimax"]
        for level in range(depth, -1, -1):
            _back_up(nodes, path[level], found, tuning)
            found = -found
    return simulations


@inlined
def merit(node: Any) -> float:
    """How good a move is to play, where `_select` asks how good it is to look at."""
    if node["proof"] == WINS:
        soon: float = 3 - node["plies"] / 100
        return soon
    if node["proof"] == LOSES:
        return -3 + min(1.0, 1e-6 * node["visits"])  # The hardest loss to find.
    caution = 0.07 / math.sqrt(node["visits"]) if node["proof"] == GOES_ON else 0.0
    # Among proven draws, the one in which the opponent most often went wrong.
    sure: float = node["value"] + 0.01 * node["mean"] - caution
    return sure
