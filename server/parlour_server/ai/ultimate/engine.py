"""Playing at a level, and carrying a search over from one move of a game to the next."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import TIEBREAKS, Move, View
from parlour_server.ai.opponent import Judgement, Line, Mind
from parlour_server.ai.ultimate.levels import LEVEL_SETTINGS, lures
from parlour_server.ai.ultimate.network import Floats
from parlour_server.ai.ultimate.nodes import Nodes, cutting, first_moves
from parlour_server.ai.ultimate.search import MOST_NODES, Search
from parlour_server.ai.ultimate.symmetry import moved, own_symmetries
from parlour_server.ai.ultimate.tree import Tuning
from parlour_server.games.interface import with_item
from parlour_server.games.nine_places import marked
from parlour_server.games.ultimate import GAME, BigBoard, position_in

FEWEST_NODES, NODES_A_SECOND = 20_000, 8_000_000
TREES_KEPT = 4
NODES_KEPT = 500_000  # 14 MB.
# For analysis, which must know the second and third moves well too.
BROAD = Tuning(root=12.0)
SIMULATIONS_OF_A_TRAP = 300
SECONDS_TO_FIRST_LINES = 0.02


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
        self._pondering = Lock()

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        simulations, noise = LEVEL_SETTINGS[mind.level]
        if simulations is None:
            return self._choose_best(view, seat, mind, noise)
        search = Search(view, seat, self._weights, min(81 * (simulations + 2), NODES_KEPT))
        search.run(mind.seconds, simulations, mind.stop, self._clock)
        return search.best_move(mind.random, noise, lures(view, seat, noise))

    def ponder(self, view: View, seat: int, mind: Mind) -> None:
        with self._pondering:
            search = self._search(view, seat)
            if (known := self._take((view.tiebreak, *view.boards))) is not None:
                search.plant(known)
            search.run(mind.seconds, None, mind.stop, self._clock, hurry=False)
            self._keep((view.tiebreak, *view.boards), search, 0)

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        search = self._search(view, seat)
        search.run(mind.seconds, None, mind.stop, self._clock, hurry=False)
        return Judgement(search.best_move(), search.chance())

    def lines(self, view: View, seat: int, mind: Mind) -> Iterator[list[Line[Move]]]:
        """At least once. Each step takes twice as long as the last, and `mind.seconds` in all."""
        search, seconds, left = self._search(view, seat), SECONDS_TO_FIRST_LINES, mind.seconds
        search.tuning = BROAD
        search.drop_mirror_images()
        while True:
            search.run(min(seconds, left), None, mind.stop, self._clock, hurry=False)
            yield search.lines(3)
            seconds, left = 2 * seconds, left - seconds
            if left <= 0 or search.is_proven or mind.stop.is_set():
                return

    def _choose_best(self, view: View, seat: int, mind: Mind, noise: float) -> Move:
        began, known = self._clock(), self._recall(view)
        # A short search has a small tree, which is quicker to make.
        nodes = mind.seconds * NODES_A_SECOND + (0 if known is None else 2 * len(known))
        search = self._search(view, seat, min(MOST_NODES, FEWEST_NODES + int(nodes)))
        if known is not None:
            search.plant(known)
        else:
            search.drop_mirror_images()
        # Keeping the tree afterwards takes about as long as recalling it did.
        seconds = mind.seconds - 2 * (self._clock() - began)
        if mind.cores > 1:
            search = self._on_two_cores(view, seat, search, seconds, mind)
        else:
            search.run(seconds, None, mind.stop, self._clock)
        move = search.best_move(mind.random, noise)
        if search.is_proven and search.chance() == 0.5 and mind.is_awaited:
            move = self._hardest_draw(view, seat, search) or move
        self._keep(_key(view, move, MARKS[seat]), search, first_moves(search.nodes)[move])
        return move if known is not None else moved(move, mind.random.choice(own_symmetries(view)))

    def _on_two_cores(
        self, view: View, seat: int, search: Search, seconds: float, mind: Mind
    ) -> Search:
        """After a first look, two searches share the moves. Returns the one with the best."""
        began = self._clock()
        search.run(seconds / 8, None, mind.stop, self._clock)
        merits = search.merits()
        if search.is_proven or len(merits) == 1:
            return search
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        other = self._search(view, seat)
        other.plant(cutting(search.grown, 0, NODES_KEPT))
        search.narrow(ranked[::2])
        other.narrow(ranked[1::2])
        left = seconds - (self._clock() - began)
        with ThreadPoolExecutor(1, "second core") as pool:
            pool.submit(other.run, left, None, mind.stop, self._clock, False)
            search.run(left, None, mind.stop, self._clock, hurry=False)
        return max(search, other, key=lambda each: max(each.merits().values()))

    def _hardest_draw(self, view: View, seat: int, search: Search) -> Move | None:
        """Of the moves that are proven to draw, the one after which most replies lose."""

        def traps(move: Move) -> float:
            after = GAME.play(position, move)[0]
            replies = [GAME.play(after, reply)[0] for reply in GAME.legal_moves(after)]
            return sum(map(self._is_won, replies)) / max(1, len(replies))

        position = position_in(view, seat)
        draws = [line.moves[0] for line in search.lines(9) if line.chance == 0.5]
        return max(draws, key=traps) if len(draws) > 1 else None

    def _is_won(self, position: BigBoard) -> bool:
        """For the side to move, at a glance."""
        if position.outcome:
            return position.mover in position.outcome.winners
        view, most_nodes = GAME.view(position, None), 81 * (SIMULATIONS_OF_A_TRAP + 2)
        search = Search(view, position.mover, self._weights, most_nodes)
        search.run(1, SIMULATIONS_OF_A_TRAP, hurry=False)
        return search.chance() > 0.85

    def _search(self, view: View, seat: int, most_nodes: int | None = None) -> Search:
        search = Search(view, seat, self._weights, most_nodes)
        search.tuning = self.tuning
        return search

    def _keep(self, key: tuple[str, ...], search: Search, root: int) -> None:
        nodes = cutting(search.grown, root, min(len(search.grown), NODES_KEPT))
        with self._lock:
            self._kept[key] = nodes
            if len(self._kept) > TREES_KEPT:
                del self._kept[next(iter(self._kept))]

    def _take(self, key: tuple[str, ...]) -> Nodes | None:
        with self._lock:
            return self._kept.pop(key, None)

    def _recall(self, view: View) -> Nodes | None:
        """What the search for the engine's last move found about the reply that has come."""
        with self._pondering:  # Which has been told to stop, and is about to keep its tree.
            nodes = self._take(_key(view, view.last, EMPTY)) if view.last else None
        if nodes is None or view.last is None or (at := first_moves(nodes).get(view.last)) is None:
            return None
        return cutting(nodes, at, len(nodes)) if nodes[at]["children"] else None


def _key(view: View, move: Move, mark: str) -> tuple[str, ...]:
    index = move.board - 1
    boards = with_item(view.boards, index, marked(view.boards[index], move.cell, mark))
    return view.tiebreak, *boards


@cache
def warm_engine() -> Engine:
    """Compile the search, or load it from the cache, so that no move's time is spent on that."""
    for tiebreak in TIEBREAKS:
        search = Search(GAME.view(BigBoard(tiebreak=tiebreak), None), 0, most_nodes=1000)
        search.run(0, 1)
        search.best_move()
        cutting(search.grown, 0, 100)
    return Engine()
