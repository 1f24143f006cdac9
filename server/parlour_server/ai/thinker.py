"""Gets moves out of the opponents without holding up the event loop."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event
from typing import Any

from parlour_protocol.requests import Level
from parlour_server.ai.opponent import AnyOpponent, Mind, Searcher

log = logging.getLogger("parlour")

THREADS = min(4, max(2, (os.cpu_count() or 1) - 1))


class Thought:
    """A search under way."""

    def __init__(self) -> None:
        self.stop = Event()

    def cancel(self) -> None:
        self.stop.set()


class Thinker:
    def __init__(self, seconds: float = 1.0) -> None:
        self._seconds = seconds
        self._random = Random()
        self._pool = ThreadPoolExecutor(THREADS, "search")
        self._prepared: set[AnyOpponent] = set()

    def choose(self, opponent: AnyOpponent, view: Any, seat: int, level: Level) -> Any:
        return opponent.choose(view, seat, Mind(level, self._random, self._seconds))

    def prepare(self, searcher: Searcher[Any, Any]) -> None:
        """Let a searcher get ready while the person thinks. A failure shows at its first search."""
        if searcher not in self._prepared:
            self._prepared.add(searcher)
            self._pool.submit(searcher.prepare)

    def search(
        self,
        searcher: Searcher[Any, Any],
        view: Any,
        seat: int,
        level: Level,
        play: Callable[[Any], None],
    ) -> Thought:
        """Call `play` on the event loop with a move, unless cancelled first."""
        loop, thought, asked = asyncio.get_running_loop(), Thought(), time.monotonic()

        def think() -> None:
            if thought.stop.is_set():
                return
            # Time in the queue counts, so a busy server answers as promptly, if less well.
            seconds = max(self._seconds - (time.monotonic() - asked), self._seconds / 10)
            try:
                move = searcher.choose(view, seat, Mind(level, Random(), seconds, thought.stop))
            except Exception:
                log.exception("A search failed, so the AI moves without thinking")
                move = searcher.any_move(view, self._random)
            if not thought.stop.is_set():
                loop.call_soon_threadsafe(hand_over, move)

        def hand_over(move: Any) -> None:
            if not thought.stop.is_set():
                play(move)

        self._pool.submit(think)
        return thought

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
