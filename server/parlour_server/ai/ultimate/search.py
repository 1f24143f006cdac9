"""A search of one position, run in short slices so that it can be timed and stopped."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from random import Random

import numpy as np

from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.opponent import Line
from parlour_server.ai.ultimate import tree
from parlour_server.ai.ultimate.bitboard import DRAWS, GOES_ON, LOSES, WINS, position_of
from parlour_server.ai.ultimate.network import WEIGHTS_FILES, Floats, load_weights
from parlour_server.ai.ultimate.nodes import Nodes, cutting, first_moves
from parlour_server.ai.ultimate.quantised import Network, quantise
from parlour_server.ai.ultimate.symmetry import moved, own_symmetries

MOST_NODES = 3_000_000  # 84 MB, of which the system hands over only what is touched.
SLICE, LONGEST_SLICE = 50, 3000
LONGEST_LINE = 12
CARELESS = 1  # With so much error, a player may also overlook that a move loses at once.
_PROVEN = {WINS: 1.0, DRAWS: 0.5, LOSES: 0.0}


class _Networks(threading.local):
    """Each thread has its own, since a network has a cache."""

    def __init__(self) -> None:
        self._by_id: dict[int, tuple[Floats, Network]] = {}

    def of(self, weights: Floats) -> Network:
        if id(weights) not in self._by_id:
            self._by_id[id(weights)] = weights, quantise(weights)
        return self._by_id[id(weights)][1]


_networks = _Networks()


class Search:
    def __init__(
        self, view: View, mover: int, weights: Floats | None = None, most_nodes: int | None = None
    ) -> None:
        self.tuning = tree.Tuning()
        self.simulations = 0
        self._view = view
        self._weights = load_weights(WEIGHTS_FILES[view.tiebreak]) if weights is None else weights
        self._root = position_of(view, mover)
        self._tree = tree.new_tree(most_nodes or MOST_NODES)
        self.nodes = self._tree.nodes
        tree.clear(self._tree)

    @property
    def grown(self) -> Nodes:
        return self.nodes[: self._tree.used[0]]

    @property
    def is_proven(self) -> bool:
        return bool(self.nodes[0]["proof"] != GOES_ON)

    def plant(self, nodes: Nodes) -> None:
        """Go on from what an earlier search found about this position."""
        if self._tree.used[0] > 1:
            tree.clear(self._tree)
        # As bytes, since NumPy would copy records field by field.
        self.nodes[: len(nodes)].view(np.uint8)[:] = nodes.view(np.uint8)
        self._tree.used[0] = len(nodes)

    def narrow(self, moves: Collection[Move]) -> None:
        """From now on, look at only these of the root's moves."""
        kept = [at for move, at in first_moves(self.nodes).items() if move in moves]
        root = self.nodes[0]
        self.nodes[root["first"] : root["first"] + len(kept)] = self.nodes[kept]
        root["children"], root["proof"] = len(kept), GOES_ON
        self._simulate(1)

    def run(
        self,
        seconds: float,
        simulations: int | None = None,
        stop: threading.Event | None = None,
        clock: Callable[[], float] = time.perf_counter,
        hurry: bool = True,
    ) -> None:
        """It ends early at a proof. In a hurry, an only move is not thought about."""
        began, root = clock(), self.nodes[0]
        while not self.is_proven:
            # Each slice takes the GIL for a moment, so a long search has longer ones.
            size = max(SLICE, min(self.simulations // 20, LONGEST_SLICE))
            size = size if simulations is None else min(size, simulations - self.simulations)
            self.simulations += (done := self._simulate(size))
            if self.simulations == simulations or (stop and stop.is_set()):
                return
            if clock() - began >= seconds or (hurry and root["children"] == 1):
                return
            if done < size and not self.is_proven:
                self.plant(cutting(self.grown, 0, len(self.nodes) // 4))

    def drop_mirror_images(self) -> None:
        """Of the moves that a symmetry of the position makes alike, keep one."""
        if len(symmetries := own_symmetries(self._view)) > 1:
            self._simulate(1)
            moves = list(first_moves(self.nodes))
            self.narrow(
                [
                    m
                    for i, m in enumerate(moves)
                    if not any(moved(m, s) in moves[:i] for s in symmetries)
                ]
            )

    def chance(self) -> float:
        """For the side to move, with a draw as a half."""
        return 1 - _chance(self.nodes[0])

    def merits(self) -> dict[Move, float]:
        return {move: tree.merit(self.nodes[at]) for move, at in first_moves(self.nodes).items()}

    def best_move(
        self, random: Random | None = None, noise: float = 0, lures: Mapping[Move, float] = {}
    ) -> Move:
        """`noise` is the spread of a random error in each move's worth. A win is never missed."""
        merits = self.merits()

        def worth(move: Move) -> tuple[bool, bool, float]:
            error = lures.get(move, 0) + (random.gauss(0, noise) if random else 0)
            merit = max(merits[move], -1) if noise >= CARELESS else merits[move]
            return merit > 2, merit > -2, merit + error * (abs(merit) < 2)

        return max(merits, key=worth)

    def lines(self, count: int) -> list[Line[Move]]:
        merits, nodes = self.merits(), first_moves(self.nodes)
        best = sorted(merits, key=merits.__getitem__, reverse=True)[:count]
        return [self._line(move, nodes[move]) for move in best]

    def _line(self, move: Move, at: int) -> Line[Move]:
        node, moves = self.nodes[at], [move]
        while len(moves) < LONGEST_LINE and (replies := first_moves(self.nodes, at)):
            moves.append(max(replies, key=lambda reply: _stubbornness(self.nodes[replies[reply]])))
            at = replies[moves[-1]]
        plies = int(node["plies"]) + 1 if node["proof"] in (WINS, LOSES) else None
        return Line(tuple(moves), _chance(node), bool(node["proof"] != GOES_ON), plies)

    def _simulate(self, count: int) -> int:
        network = _networks.of(self._weights)
        return tree.simulate(self._tree, network, self.tuning, self._root, count)


def _chance(node: Nodes) -> float:
    """For the side that made the node's move."""
    return _PROVEN.get(int(node["proof"]), min(0.99, max(0.01, (1 + float(node["value"])) / 2)))


def _stubbornness(node: Nodes) -> float:
    return -3 + int(node["plies"]) / 100 if node["proof"] == LOSES else tree.merit(node)
