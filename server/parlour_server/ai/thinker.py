"""Gets moves, hints and judgements out of the opponents without holding up the event loop."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event
from typing import Any

from parlour_protocol.requests import Level
from parlour_server.ai.opponent import Analyst, AnyOpponent, Mind, Searcher

log = logging.getLogger("parlour")

THREADS = min(4, max(2, (os.cpu_count() or 1) - 1))
# Of the hard AI's time for a move.
HINT_SHARE = 0.5
REVIEW_SHARE = 0.1
LONGEST_WAIT = 2  # No longer used, but a released name.

Done = Callable[[Any], None]


class Thought:
    """Work on a thread. What it hands over reaches the event loop, unless it was cancelled."""

    def __init__(self) -> None:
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
        self._random = Random(seed)
        self._live = ThreadPoolExecutor(THREADS, "search")
        self._reviews = ThreadPoolExecutor(1, "review")
        self._prepared: set[AnyOpponent] = set()

    def choose(self, opponent: AnyOpponent, view: Any, seat: int, level: Level) -> Any:
        return opponent.choose(view, seat, Mind(level, self._random, self._seconds))

    def prepare(self, searcher: Searcher[Any, Any]) -> None:
        """Let a searcher get ready while the person thinks. A failure shows at its first search."""
        if searcher not in self._prepared:
            self._prepared.add(searcher)
            self._live.submit(searcher.prepare)

    def search(
        self, searcher: Searcher[Any, Any], view: Any, seat: int, level: Level, play: Done
    ) -> Thought:
        def done(move: Any) -> None:
            play(searcher.any_move(view, self._random) if move is None else move)

        return self._think(lambda mind: searcher.choose(view, seat, mind), level, 1, done)

    def advise(self, opponent: AnyOpponent, view: Any, seat: int, done: Done) -> Thought | None:
        """None if `done` has been called already."""
        if isinstance(opponent, Searcher):
            return self._think(
                lambda mind: opponent.advise(view, seat, mind), "hard", HINT_SHARE, done
            )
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
        thought, judged = Thought(), list[Any]()
        mind = Mind("hard", self._fork(), self._seconds * REVIEW_SHARE, thought.stop)

        def judge_next() -> None:
            """One position, and then to the back of the queue, so that reviews take turns."""
            view, seat = views[len(judged)]
            judged.append(_or_none(lambda mind: analyst.judge(view, seat, mind), mind))
            thought.hand_over(progress, len(judged))
            if judged[-1] is None or len(judged) == len(views):
                thought.hand_over(done, judged[-1] and judged)
            else:
                self._reviews.submit(judge_next)

        self._reviews.submit(judge_next)
        return thought

    def close(self) -> None:
        for pool in (self._live, self._reviews):
            pool.shutdown(wait=False, cancel_futures=True)

    def _fork(self) -> Random:
        """For a thread, whose timing must not change what any other draws."""
        return Random(self._random.getrandbits(64))

    def _think(
        self, work: Callable[[Mind], Any], level: Level, share: float, done: Done
    ) -> Thought:
        thought, asked, seconds = Thought(), time.monotonic(), self._seconds * share
        random = self._fork()

        def think() -> None:
            # Time in the queue counts, so a busy server answers as promptly, if less well.
            left = max(seconds - (time.monotonic() - asked), seconds / 10)
            thought.hand_over(done, _or_none(work, Mind(level, random, left, thought.stop)))

        self._live.submit(think)
        return thought


def _or_none(work: Callable[[Mind], Any], mind: Mind) -> Any:
    try:
        return None if mind.stop.is_set() else work(mind)
    except Exception:
        log.exception("A search failed")
        return None
