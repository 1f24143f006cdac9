"""Timers that follow from a state. So nothing has a tick, and no timer outlives its reason."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from parlour_server.core.clock import Clock, Timer
from parlour_server.core.transaction import Transaction

# A timer whose work leaves it wanted, as a failure does, is not tried again in a tight loop.
SECONDS_BEFORE_RETRY = 2

Wanted = Mapping[Hashable, tuple[float, Callable[[], object]]]  # By key: in how long, and what.


class Timers:
    def __init__(self, clock: Clock, transaction: Transaction, wanted: Callable[[str], Wanted]):
        """`wanted` says which timers an owner, such as a room, should have as it stands."""
        self._clock = clock
        self._transaction = transaction
        self._wanted = wanted
        self._running: dict[str, dict[Hashable, Timer]] = {}
        self._stale: dict[str, None] = {}  # Ordered, so that a simulation repeats.
        transaction.on_end.append(self._update_stale)

    def update_after_commit(self, owner: str) -> None:
        self._stale[owner] = None

    def update(self, owner: str) -> None:
        wanted, running = self._wanted(owner), self._running.pop(owner, {})
        if not (wanted or running):
            return
        for key in running.keys() - wanted.keys():
            running.pop(key).cancel()
        for key, (seconds, _) in wanted.items():
            if key not in running:
                running[key] = self._start(owner, key, seconds)
        if running:
            self._running[owner] = running

    def cancel(self, owner: str) -> None:
        for timer in self._running.pop(owner, {}).values():
            timer.cancel()

    def _update_stale(self, committed: bool) -> None:
        while self._stale:
            self.update(self._stale.popitem()[0])

    def _start(self, owner: str, key: Hashable, seconds: float) -> Timer:
        return self._clock.call_later(seconds, partial(self._ring, owner, key))

    def _ring(self, owner: str, key: Hashable) -> None:
        self._running[owner][key] = self._start(owner, key, SECONDS_BEFORE_RETRY)
        self._transaction.run(self._work, owner, key)

    def _work(self, owner: str, key: Hashable) -> None:
        # A move that is not yet committed may have done away with it, or just the time that passed.
        if entry := self._wanted(owner).get(key):
            entry[1]()
        else:
            self.update_after_commit(owner)
