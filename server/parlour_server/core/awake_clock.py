"""The real clock, which leaves out the time that the machine slept."""

import asyncio
from collections.abc import Callable
from time import monotonic, time

# Whether a monotonic clock runs during sleep depends on the system, and it does run while a
# process is suspended. A pulse that comes far too late gives both away.
PULSE = 2.0


class AwakeClock:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._seen = monotonic()
        self._slept = 0.0
        self.is_stopped = False
        self._pulse()

    def now(self) -> float:
        real = monotonic()
        if real - self._seen > 1.5 * PULSE:
            self._slept += real - self._seen
        self._seen = real
        return real - self._slept

    def date(self) -> float:
        return time()

    def call_later(self, seconds: float, action: Callable[[], None]) -> "Alarm":
        return Alarm(self, seconds, action)

    def call_soon(self, action: Callable[[], None]) -> None:
        self._loop.call_soon(action)

    def stop(self) -> None:
        self.is_stopped = True
        self._next_pulse.cancel()

    def _pulse(self) -> None:
        self.now()
        self._next_pulse = self._loop.call_later(PULSE, self._pulse)


class Alarm:
    def __init__(self, clock: AwakeClock, seconds: float, action: Callable[[], None]) -> None:
        self._clock = clock
        self._due = clock.now() + seconds
        self._action = action
        self._handle: asyncio.TimerHandle | None = None
        self._set(seconds)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()

    def _set(self, seconds: float) -> None:
        self._handle = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._handle = None  # It points back here, and the cycle would hold on to the room.
        left = self._due - self._clock.now()
        if self._clock.is_stopped:
            return
        if left > 0.05:
            self._set(left)
        else:
            self._action()
