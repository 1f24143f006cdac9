"""New connections wait their turn, so that a crowd arriving at once holds up no room."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter


class HandshakeQueue:
    """It takes as much time as all else on the event loop does, so neither can starve the other."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()

    def add(self, handshake: Callable[[], None]) -> None:
        if not self._waiting:
            self._run_soon()
        self._waiting.append(handshake)

    def _run_soon(self) -> None:
        asyncio.get_running_loop().call_soon(self._run, perf_counter())

    def _run(self, waiting_since: float) -> None:
        until = 2 * perf_counter() - waiting_since
        self._waiting.popleft()()
        while self._waiting and perf_counter() < until:
            self._waiting.popleft()()
        if self._waiting:
            self._run_soon()
