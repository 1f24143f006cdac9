"""A search of one position, run in short slices so that it can be timed and stopped."""

import time
from collections.abc import Callable
from functools import cache
from threading import Event

import numpy as np

from benchmarks.plain_search import tree
from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.ultimate.bitboard import LOSES, WINS, position_of
from parlour_server.games.ultimate import BigBoard, Ultimate

MOST_NODES = 2_000_000  # 40 MB, of which the system hands over only what is touched.
SLICE = 1_000


class Search:
    def __init__(self, view: View, mover: int, seed: int) -> None:
        self._root = position_of(view, mover)
        self._nodes = np.empty(MOST_NODES, tree.NODE)
        self._nodes[0] = 0
        self._registers = np.array([1, seed], np.int64)
        self._scratch = np.zeros((3, 83), np.int64)

    @property
    def simulations(self) -> int:
        return int(self._nodes[0]["visits"])

    def run(
        self,
        seconds: float,
        simulations: int | None = None,
        stop: Event | None = None,
        clock: Callable[[], float] = time.monotonic,
        hurry: bool = True,
    ) -> None:
        """In a hurry, an only move is not thought about."""
        deadline = clock() + seconds
        while True:
            left = SLICE if simulations is None else simulations - self.simulations
            tree.simulate(self._nodes, self._root, self._registers, self._scratch, min(SLICE, left))
            settled = self._nodes[0]["proof"] or (hurry and self._nodes[0]["children"] == 1)
            if settled or left < SLICE or clock() >= deadline or (stop and stop.is_set()):
                return

    def best_move(self) -> Move:
        root = self._nodes[0]
        children = self._nodes[root["first"] : root["first"] + root["children"]]
        best = max(
            children,
            key=lambda c: (c["proof"] == WINS, c["proof"] != LOSES, c["visits"], c["mean"]),
        )
        board, cell = divmod(int(best["move"]), 9)
        return Move(board + 1, cell + 1)


@cache
def warm_up() -> None:
    """Compile the search, or load it from the cache, so that no move's time is spent on that."""
    Search(Ultimate().view(BigBoard(), None), 0, 0).run(0, 1)
