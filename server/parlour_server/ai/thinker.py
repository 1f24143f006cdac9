"""Gets moves, hints and judgements out of the opponents without holding up the event loop."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from threading import Event, Lock
from typing import Any
from weakref import WeakSet

from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Level
from parlour_server.ai.fair_queue import FairQueue
from parlour_server.ai.opponent import Analyst, AnyOpponent, Mind, Searcher

log = logging.getLogger("parlour")

THREADS = min(4, max(2, (os.cpu_count() or 1) - 1))
# Of the hard AI's time for a move.
HINT_SHARE = 0.5
REVIEW_SHARE = 0.1
PONDER_SHARE = 10
ANALYSIS_SHARE = 3
STEPS_IN_A_CROWD = 3  # An analysis stops after so many steps if other work waits.

Done = Callable[[Any], None]


class Thought:
    """Work on a thread. What it hands over reaches the event loop, unless it was cancelled."""

    def __init__(self, is_awaited: bool = True) -> None:
        self.is_awaited = is_awaited
        self.stop = Event()
        self._loop = asyncio.get_running_loop()

    def cancel(self) -> None:
        self.stop.set()

    def hand_over(self, to: Done, value: Any) -> None:
        def unless_cancelled() -> None:
            if not self.stop.is_set():
                to(value)

        if not self.stop.is_set():
            self._loop.call_soon_threadsafe(unless_cancelled)


class Thinker:
    def __init__(self, seconds: float = 1.0, seed: int | None = None) -> None:
        """With a seed its choices repeat, but for those of a search that ends by the clock."""
        self._seconds = seconds
        self._random, self._is_seeded = Random(seed), seed is not None
        self._pools: list[Executor] = []
        # Games between AIs leave a thread free, and a weak level waits behind no long search.
        self._searches = FairQueue(self._pool("search", THREADS), THREADS - 1)
        self._brief_searches = FairQueue(self._pool("brief search"), 1)
        self._reviews = self._pool("review")
        self._quick = self._pool("quick")
        self._reports = self._pool("reports")
        self._prepared: set[AnyOpponent] = set()
        self._at_work: WeakSet[Thought] = WeakSet()  # Weak, for those that never end.
        self._counting = Lock()
        self._pondering = Event()  # Set to stop it.

    def choose(self, opponent: AnyOpponent, view: Any, seat: int, level: Level) -> Any:
        return opponent.choose(view, seat, Mind(level, self._random, self._seconds))

    def prepare(self, searcher: Searcher[Any, Any]) -> None:
        """Let a searcher get ready while the person thinks. A failure shows at its first search."""
        if searcher not in self._prepared:
            self._prepared.add(searcher)
            self._reviews.submit(searcher.prepare)

    def search(
        self,
        searcher: Searcher[Any, Any],
        view: Any,
        seat: int,
        level: Level,
        play: Done,
        is_quiet: bool = False,
        owner: Hashable | None = None,
    ) -> Thought:
        """On a quiet server that is thinking of nothing else, it may take a second core.

        A game in which no person plays has an `owner`, whose games share one turn at the threads.
        """
        cores = 2 if is_quiet and self._has_a_core_to_spare() else 1

        def done(move: Any) -> None:
            play(searcher.any_move(view, self._random) if move is None else move)

        def choose(mind: Mind) -> Any:
            if self._is_seeded:  # Or the move would depend on how soon it is ready.
                searcher.prepare()
            return searcher.choose(view, seat, replace(mind, cores=cores))

        queue = self._brief_searches if searcher.is_brief(level) else self._searches
        return self._think(queue, choose, level, 1, done, owner)

    def ponder(
        self, searcher: Searcher[Any, Any], view: Any, seat: int, level: Level
    ) -> Thought | None:
        """Think in a person's time, until any other thought begins."""
        if not self._has_a_core_to_spare():
            return None
        self._pondering.set()
        thought = Thought()
        self._pondering = thought.stop
        mind = Mind(level, self._fork(), self._seconds * PONDER_SHARE, thought.stop)
        self._searches.submit(partial(_or_none, partial(searcher.ponder, view, seat), mind))
        return thought

    def analyse(
        self, analyst: Analyst[Any, Any], view: Any, seat: int, first: Done, deeper: Done | None
    ) -> Thought | None:
        """Without `deeper`, `first` gets the lines of one longer look, and nothing follows."""
        if not isinstance(analyst, Searcher):
            first(next(analyst.lines(view, seat, Mind("hard", self._random))))
            return None
        thought = self._begin()
        share = ANALYSIS_SHARE if deeper else HINT_SHARE
        mind = Mind(
            "hard", self._fork(), self._seconds * share, thought.stop, is_awaited=bool(deeper)
        )

        def glance() -> None:
            lines = _or_none(lambda mind: next(analyst.lines(view, seat, mind), None), mind)
            thought.hand_over(first, lines)
            self._reviews.submit(_or_none, deepen, replace(mind, is_awaited=False))

        def deepen(mind: Mind) -> Any:
            """It ends early when others wait for this thread, so each tree lives only meanwhile."""
            lines = None
            for step, lines in enumerate(analyst.lines(view, seat, mind)):
                if deeper and step:
                    thought.hand_over(deeper, lines)
                if (
                    step >= STEPS_IN_A_CROWD
                    and sum(each.is_awaited for each in self._thoughts()) > 1
                ):
                    break
            self._end(thought)
            return lines

        if deeper:
            self._quick.submit(glance)
        else:
            self._reviews.submit(lambda: thought.hand_over(first, _or_none(deepen, mind)))
        return thought

    def advise(self, opponent: AnyOpponent, view: Any, seat: int, done: Done) -> Thought | None:
        """None if `done` has been called already."""
        if isinstance(opponent, Searcher):
            advise = partial(opponent.advise, view, seat)
            return self._think(self._searches, advise, "hard", HINT_SHARE, done)
        done(opponent.advise(view, seat, Mind("hard", self._random)))
        return None

    def judge_all(
        self,
        analyst: Analyst[Any, Any],
        views: Sequence[tuple[Any, int]],
        progress: Done,
        done: Done,
    ) -> Thought | None:
        if not isinstance(analyst, Searcher):
            done([analyst.judge(view, seat, Mind("hard", self._random)) for view, seat in views])
            return None
        thought, judged = self._begin(), list[Any]()
        mind = Mind("hard", self._fork(), self._seconds * REVIEW_SHARE, thought.stop)

        def judge_next() -> None:
            """One position, and then to the back of the queue, so that reviews take turns."""
            view, seat = views[len(judged)]
            judged.append(_or_none(lambda mind: analyst.judge(view, seat, mind), mind))
            thought.hand_over(progress, len(judged))
            if judged[-1] is None or len(judged) == len(views):
                self._end(thought)
                thought.hand_over(done, judged[-1] and judged)
            else:
                self._reviews.submit(judge_next)

        self._reviews.submit(judge_next)
        return thought

    def work_out(self, work: Callable[[], Any], done: Done, is_brief: bool = True) -> Thought:
        """If it raises a Refusal, that is what `done` is given."""
        thought = Thought()
        mind = Mind("hard", self._random, stop=thought.stop)

        def or_refusal(_: Mind) -> Any:
            try:
                return work()
            except Refusal as refusal:
                return refusal

        pool = self._quick if is_brief else self._reports
        pool.submit(lambda: thought.hand_over(done, _or_none(or_refusal, mind)))
        return thought

    def close(self) -> None:
        self._pondering.set()
        with self._counting:
            for thought in self._at_work:
                thought.cancel()
        for pool in self._pools:
            pool.shutdown(wait=False, cancel_futures=True)

    def _pool(self, name: str, threads: int = 1) -> Executor:
        self._pools.append(ThreadPoolExecutor(threads, name))
        return self._pools[-1]

    def _begin(self, is_awaited: bool = True) -> Thought:
        self._pondering.set()
        with self._counting:
            self._at_work.add(thought := Thought(is_awaited))
        return thought

    def _end(self, thought: Thought) -> None:
        with self._counting:
            self._at_work.discard(thought)

    def _has_a_core_to_spare(self) -> bool:
        return (os.cpu_count() or 1) > 1 and not self._thoughts()

    def _thoughts(self) -> list[Thought]:
        """One that was cancelled can stay in the set until the next collection."""
        with self._counting:
            return [thought for thought in self._at_work if not thought.stop.is_set()]

    def _fork(self) -> Random:
        """For a thread, whose timing must not change what any other draws."""
        return Random(self._random.getrandbits(64))

    def _think(
        self,
        queue: FairQueue,
        work: Callable[[Mind], Any],
        level: Level,
        share: float,
        done: Done,
        owner: Hashable | None = None,
    ) -> Thought:
        thought, random = self._begin(is_awaited=owner is None), self._fork()
        asked, seconds = time.monotonic(), self._seconds * share

        def think() -> None:
            # Time in the queue counts, so a busy server answers as promptly, if less well.
            left = max(seconds - (time.monotonic() - asked), seconds / 10)
            found = _or_none(work, Mind(level, random, left, thought.stop, is_awaited=True))
            self._end(thought)
            thought.hand_over(done, found)

        queue.submit(think, owner)
        return thought


def _or_none(work: Callable[[Mind], Any], mind: Mind) -> Any:
    try:
        return None if mind.stop.is_set() else work(mind)
    except Exception:
        log.exception("A search failed")
        return None
