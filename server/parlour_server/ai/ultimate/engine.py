"""Playing at a level, and carrying a search over from one move of a game to the next."""

import time
from collections.abc import Callable
from functools import cache
from threading import Lock

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.opponent import Judgement, Mind
from parlour_server.ai.ultimate.network import Floats
from parlour_server.ai.ultimate.nodes import Nodes, cutting, first_moves
from parlour_server.ai.ultimate.search import Search
from parlour_server.ai.ultimate.tree import Tuning
from parlour_server.games.board import marked
from parlour_server.games.interface import with_item
from parlour_server.games.ultimate import BigBoard, Ultimate

# For each level, the simulations (None: as time allows) and the spread of its random errors.
LEVELS = {"easy": (1, 0.6), "normal": (30, 0.15), "hard": (None, 0.002)}

TREES_KEPT = 4
NODES_KEPT = 500_000  # 14 MB.


class Engine:
    """Any number of threads and games can share one."""

    def __init__(
        self, weights: Floats | None = None, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.tuning = Tuning()
        self._weights = weights
        self._clock = clock
        self._kept: dict[tuple[str, ...], Nodes] = {}  # By the boards after the engine's move.
        self._lock = Lock()

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        simulations, whim = LEVELS[mind.level]
        began, search = self._clock(), self._search(view, seat)
        if simulations is None and (known := self._recall(view)) is not None:
            search.plant(known)
        # Keeping the tree afterwards takes about as long as recalling it did.
        seconds = mind.seconds - 2 * (self._clock() - began)
        search.run(seconds, simulations, mind.stop, self._clock)
        move = search.best_move(mind.random, whim)
        if simulations is None:
            self._keep(_boards(view, move, MARKS[seat]), search, move)
        return move

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        search = self._search(view, seat)
        search.run(mind.seconds, None, mind.stop, self._clock, hurry=False)
        return Judgement(search.best_move(), search.chance())

    def _search(self, view: View, seat: int) -> Search:
        search = Search(view, seat, self._weights)
        search.tuning = self.tuning
        return search

    def _keep(self, boards: tuple[str, ...], search: Search, move: Move) -> None:
        nodes = cutting(search.nodes, first_moves(search.nodes)[move], NODES_KEPT)
        with self._lock:
            self._kept[boards] = nodes
            if len(self._kept) > TREES_KEPT:
                del self._kept[next(iter(self._kept))]

    def _recall(self, view: View) -> Nodes | None:
        """What the search for the engine's last move found about the reply that has come."""
        if view.last is None:
            return None
        with self._lock:
            nodes = self._kept.pop(_boards(view, view.last, EMPTY), None)
        if nodes is None or (at := first_moves(nodes).get(view.last)) is None:
            return None
        return cutting(nodes, at, len(nodes)) if nodes[at]["children"] else None


def _boards(view: View, move: Move, mark: str) -> tuple[str, ...]:
    index = move.board - 1
    return with_item(view.boards, index, marked(view.boards[index], move.cell, mark))


@cache
def warm_engine() -> Engine:
    """Compile the search, or load it from the cache, so that no move's time is spent on that."""
    search = Search(Ultimate().view(BigBoard(), None), 0)
    search.run(0, 1)
    search.best_move()
    cutting(search.nodes, 0, 100)
    return Engine()
