"""The limits of a server. Each is well above what real play needs; docs/hosting.md lists them."""

from dataclasses import dataclass

from parlour_server.rooms.clock import Clock


@dataclass(frozen=True)
class Limits:
    frame_bytes: int = 8 * 1024
    unread_bytes: int = 1024 * 1024
    messages_a_second: int = 50  # 0: no limit.
    per_address: int = 64  # Connections at once, and new names in an hour. 0: no limit.
    connections: int = 10_000
    rooms: int = 5_000
    watchers: int = 100
    parked_games: int = 200
    seconds_to_hello: float = 10
    wrong_tries_a_minute: int = 10


class Allowance:
    """So many of something in so many seconds, refilled evenly. Zero stands for no limit."""

    def __init__(self, clock: Clock, count: int, seconds: float) -> None:
        self._clock = clock
        self._cost = seconds / count if count else 0
        self._seconds = seconds
        self._full_at: dict[object, float] = {}
        self._tidy_at = 1000

    def wait(self, who: object) -> float:
        """The seconds until there is one to spend."""
        owed = self._full_at.get(who, 0) - self._clock.now()
        return max(0, owed + self._cost - self._seconds - 1e-6)

    def spend(self, who: object) -> None:
        now = self._clock.now()
        self._full_at[who] = max(self._full_at.get(who, now), now) + self._cost
        if len(self._full_at) > self._tidy_at:
            self._full_at = {who: at for who, at in self._full_at.items() if at > now}
            self._tidy_at = 2 * len(self._full_at) + 1000
