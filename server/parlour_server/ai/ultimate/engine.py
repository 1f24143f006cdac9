"""A search of one position, run in short slices so that it can be timed and stopped."""

import time
from collections.abc import Callable
from functools import cache
from random import Random
from threading import Event

from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.ultimate import tree
from parlour_server.ai.ultimate.bitboard import DRAWS, LOSES, WINS, position_of
from parlour_server.ai.ultimate.network import Floats, load_weights
from parlour_server.games.ultimate import BigBoard, Ultimate

MOST_NODES = 3_000_000  # 84 MB, of which the system hands over only what is touched.
SLICE = 100


class Search:
    def __init__(self, view: View, mover: int, weights: Floats | None = None) -> None:
        self.tuning = tree.Tuning()
        self._weights = load_weights() if weights is None else weights
        self._root = position_of(view, mover)
        self._tree = tree.new_tree(MOST_NODES)
        tree.clear(self._tree)

    @property
    def simulations(self) -> int:
        return int(self._tree.nodes[0]["visits"]) - 1

    def run(
        self,
        seconds: float,
        simulations: int | None = None,
        stop: Event | None = None,
        clock: Callable[[], float] = time.monotonic,
        hurry: bool = True,
    ) -> None:
        """In a hurry, an only move is not thought about."""
        began, size = clock(), SLICE
        while True:
            size = size if simulations is None else min(size, simulations - self.simulations)
            more = tree.simulate(self._tree, self._weights, self.tuning, self._root, size)
            if not more or self.simulations == simulations or (stop and stop.is_set()):
                return
            if clock() - began >= seconds or (hurry and self._tree.nodes[0]["children"] == 1):
                return
            # Each slice takes the GIL for a moment, so a long search has longer ones.
            size = max(SLICE, self.simulations // 20)

    def chance(self) -> float:
        """For the side to move, with a draw as a half."""
        root = self._tree.nodes[0]
        proven = {LOSES: 1.0, DRAWS: 0.5, WINS: 0.0}
        return proven.get(int(root["proof"]), min(0.99, max(0.01, (1 - float(root["value"])) / 2)))

    def best_move(self, random: Random | None = None, whim: float = 0) -> Move:
        """`whim` is the spread of a random error in each move's worth. A win is never missed."""
        root = self._tree.nodes[0]
        children = self._tree.nodes[root["first"] : root["first"] + root["children"]]

        def worth(index: int) -> tuple[bool, float]:
            child = children[index]
            return child["proof"] == WINS, tree.merit(child) + (
                random.gauss(0, whim) if random else 0
            )

        board, cell = divmod(int(children[max(range(len(children)), key=worth)]["move"]), 9)
        return Move(board + 1, cell + 1)


@cache
def warm_up() -> None:
    """Compile the search, or load it from the cache, so that no move's time is spent on that."""
    search = Search(Ultimate().view(BigBoard(), None), 0)
    search.run(0, 1)
    search.best_move()
