"""Counting how often someone does something."""

from collections.abc import Callable


class RateLimit:
    """So many of something in so many seconds, refilled evenly. Zero stands for no limit."""

    def __init__(self, now: Callable[[], float], count: int, seconds: float) -> None:
        self._now = now
        self._cost = seconds / count if count else 0
        self._seconds = seconds
        self._full_at: dict[object, float] = {}
        self._tidy_at = 1000

    def wait(self, who: object) -> float:
        """The seconds until there is one to spend."""
        owed = self._full_at.get(who, 0) - self._now()
        return max(0, owed + self._cost - self._seconds - 1e-6)

    def spend(self, who: object, count: int = 1) -> None:
        now = self._now()
        self._full_at[who] = max(self._full_at.get(who, now), now) + count * self._cost
        if len(self._full_at) > self._tidy_at:
            self._full_at = {who: at for who, at in self._full_at.items() if at > now}
            self._tidy_at = 2 * len(self._full_at) + 1000
