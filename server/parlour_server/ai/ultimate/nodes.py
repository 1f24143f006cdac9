"""A tree as one array of nodes, with its root first and each node's children side by side."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour_protocol.games.ultimate import Move
from parlour_server.ai.ultimate.compiled import compiled

# All is for the side that made `move`.
NODE = np.dtype(
    [
        *((name, "f4") for name in ("value", "minimax", "mean", "doubt")),
        *(("visits", "i4"), ("first", "u4"), ("children", "u1"), ("move", "u1"), ("proof", "u1")),
        ("plies", "u1"),  # With a proof: the game lasts at most so many more.
    ],
    align=True,
)
Nodes = NDArray[Any]


def first_moves(nodes: Nodes, root: int = 0) -> dict[Move, int]:
    """The root's moves, each with its node."""
    first, count = int(nodes[root]["first"]), int(nodes[root]["children"])
    moves = nodes["move"][first : first + count].tolist()
    return {Move(move // 9 + 1, move % 9 + 1): at for at, move in enumerate(moves, first)}


def cutting(nodes: Nodes, root: int, most: int) -> Nodes:
    """A copy of the tree under a node, less as many of its least visited twigs as it takes."""
    copy, least_visits = np.empty(most, NODE), 3
    while not (used := _copy(nodes, root, least_visits, copy, np.zeros(len(nodes), np.uint32))):
        least_visits *= 4
    return copy[:used]


@compiled
def _copy(nodes: Nodes, root: int, least_visits: int, copy: Nodes, moved_to: Nodes) -> int:
    """A node with too few visits keeps its value, but no children. Returns 0 if it does not fit."""
    copy[0], at, used = nodes[root], 0, 1
    while at < used:
        node = copy[at]
        if at and node["visits"] < least_visits:
            node["children"] = 0
        if node["children"] and not moved_to[node["first"]]:  # Those that are shared stay so.
            if used + node["children"] > len(copy):
                return 0
            for index in range(node["children"]):
                copy[used + index] = nodes[node["first"] + index]
            moved_to[node["first"]], used = used, used + node["children"]
        node["first"], at = moved_to[node["first"]], at + 1
    return used
