"""Time as the rooms see it. It is handed in, so that tests need not sleep."""

from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds for which the server has been running and awake."""

    def date(self) -> float:
        """Seconds since 1970."""

    def call_later(self, seconds: float, action: Callable[[], None]) -> Timer: ...

    def call_soon(self, action: Callable[[], None]) -> None:
        """Once the work that is ready now has been done."""

    def stop(self) -> None:
        """No timer rings from now on."""
