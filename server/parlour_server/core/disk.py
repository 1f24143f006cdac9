"""Waiting for the disk on a thread, so that the event loop goes on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

Done = Callable[[BaseException | None], None]  # Given what the work raised.


class Disk(Protocol):
    def run(self, work: Callable[[], None], done: Done) -> None:
        """One piece of work at a time. `done` is called on the event loop."""


class DiskThread:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "disk")
        self._running: tuple[Future[None], Done] | None = None
        self._blocks = False

    def run(self, work: Callable[[], None], done: Done) -> None:
        future = self._thread.submit(work)
        self._running = future, done
        if self._blocks:
            self._finish()
        else:
            future.add_done_callback(lambda _: self._loop.call_soon_threadsafe(self._finish))

    def block_from_now_on(self) -> None:
        """For a server that is stopping, and must leave no commit under way."""
        self._blocks = True
        self._finish()

    def close(self) -> None:
        self.block_from_now_on()
        self._thread.shutdown()

    def _finish(self) -> None:
        if running := self._running:
            self._running = None
            future, done = running
            done(future.exception())
