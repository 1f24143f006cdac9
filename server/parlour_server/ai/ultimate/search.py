"""A search of one position, run in short slices so that it can be timed and stopped."""

import time
from collections.abc import Callable
from random import Random
from threading import Event

import numpy as np

from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.ultimate import tree
from parlour_server.ai.ultimate.bitboard import DRAWS, GOES_ON, LOSES, WINS, position_of
from parlour_server.ai.ultimate.network import Floats, load_weights
from parlour_server.ai.ultimate.nodes import Nodes, cutting, first_moves

MOST_NODES = 3_000_000  # 84 MB, of which the system hands over only what is touched.
SLICE = 50


class Search:
    def __init__(self, view: View, mover: int, weights: Floats | None = None) -> None:
        self.tuning = tree.Tuning()
        self.simulations = 0
        self._weights = load_weights() if weights is None else weights
        self._root = position_of(view, mover)
        self._tree = tree.new_tree(MOST_NODES)
        self.nodes = self._tree.nodes
        tree.clear(self._tree)

    def plant(self, nodes: Nodes) -> None:
        """Go on from what an earlier search found about this position."""
        # As bytes, since NumPy would copy records field by field.
        self.nodes[: len(nodes)].view(np.uint8)[:] = nodes.view(np.uint8)
        self._tree.used[0] = len(nodes)

    def run(
        self,
        seconds: float,
        simulations: int | None = None,
        stop: Event | None = None,
        clock: Callable[[], float] = time.perf_counter,
        hurry: bool = True,
    ) -> None:
        """It ends early at a proof. In a hurry, an only move is not thought about."""
        began, root = clock(), self.nodes[0]
        while root["proof"] == GOES_ON:
            # Each slice takes the GIL for a moment, so a long search has longer ones.
            size = max(SLICE, self.simulations // 20)
            size = size if simulations is None else min(size, simulations - self.simulations)
            done = tree.simulate(self._tree, self._weights, self.tuning, self._root, size)
            self.simulations += done
            if self.simulations == simulations or (stop and stop.is_set()):
                return
            if clock() - began >= seconds or (hurry and root["children"] == 1):
                return
            if done < size and root["proof"] == GOES_ON:
                self.plant(cutting(self.nodes, 0, len(self.nodes) // 3))

    def chance(self) -> float:
        """For the side to move, with a draw as a half."""
        root = self.nodes[0]
        proven = {LOSES: 1.0, DRAWS: 0.5, WINS: 0.0}
        return proven.get(int(root["proof"]), min(0.99, max(0.01, (1 - float(root["value"])) / 2)))

    def best_move(self, random: Random | None = None, whim: float = 0) -> Move:
        """`whim` is the spread of a random error in each move's worth. A win is never missed."""
        moves = first_moves(self.nodes)

        def worth(move: Move) -> tuple[bool, float]:
            node, error = self.nodes[moves[move]], random.gauss(0, whim) if random else 0
            return node["proof"] == WINS, tree.merit(node) + error

        return max(moves, key=worth)
