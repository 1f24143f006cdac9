"""Sharing threads: first to people who are waiting, then to each owner of other work in turn."""

from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Executor
from contextlib import suppress
from threading import Lock

Job = Callable[[], object]


class FairQueue:
    def __init__(self, pool: Executor, most_unawaited: int) -> None:
        """Work that no one waits for takes at most so many of the pool's threads."""
        self._pool, self._free_for_unawaited = pool, most_unawaited
        self._awaited: deque[Job] = deque()
        self._by_owner: dict[Hashable, deque[Job]] = {}  # Whose turn is next comes first.
        self._lock = Lock()

    def submit(self, job: Job, owner: Hashable | None = None) -> None:
        """With no owner, someone is waiting for it."""
        with self._lock:
            queue = self._awaited if owner is None else self._by_owner.setdefault(owner, deque())
            queue.append(job)
        self._pool.submit(self._run_next)

    def _run_next(self) -> None:
        with self._lock:
            awaited = self._awaited.popleft() if self._awaited else None
            unawaited = None if awaited else self._take_unawaited()
        if awaited:
            awaited()
        elif unawaited:
            try:
                unawaited()
            finally:
                self._end_unawaited()

    def _take_unawaited(self) -> Job | None:
        if not (self._by_owner and self._free_for_unawaited):
            return None
        self._free_for_unawaited -= 1
        owner = next(iter(self._by_owner))
        jobs = self._by_owner.pop(owner)
        job = jobs.popleft()
        if jobs:
            self._by_owner[owner] = jobs
        return job

    def _end_unawaited(self) -> None:
        with self._lock:
            self._free_for_unawaited += 1
            has_more = bool(self._by_owner)
        if has_more:
            with suppress(RuntimeError):  # The pool has been shut down.
                self._pool.submit(self._run_next)
