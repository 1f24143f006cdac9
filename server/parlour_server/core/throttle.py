"""Pushing what has changed, but no more often than people can follow."""

from collections.abc import Callable

from parlour_server.core.clock import Clock, Timer
from parlour_server.core.transaction import Transaction


class Throttle:
    def __init__(self, clock: Clock, transaction: Transaction, work: Callable[[], object]) -> None:
        self._clock = clock
        self._transaction = transaction
        self._work = work
        self._timer: Timer | None = None

    def within(self, seconds: float) -> None:
        """Do the work after so long, unless it is waiting to be done already."""
        if self._timer is None:
            self._timer = self._clock.call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._transaction.run(self._work)
