"""Each piece of work happens whole or not at all: in memory, in the database and in what is sent.

One commit serves all the work of a turn of the event loop. While it waits for the disk, new work is
queued, and then shares the next commit. Undoing only puts earlier values back, so it reads nothing
and runs no rule, and cannot itself fail.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error
from parlour_server.core.clock import Clock
from parlour_server.core.disk import Disk
from parlour_server.core.outbox import Outbox
from parlour_server.core.peer import Caller, Peer
from parlour_server.core.storage.database import Database, StoreError

log = logging.getLogger("parlour")

FAULT = Error("server_error", "The server failed at that, and nothing has changed. Tell its host.")


class Transaction:
    def __init__(self, database: Database, outbox: Outbox, clock: Clock, disk: Disk) -> None:
        self.on_end: list[Callable[[bool], None]] = []  # Each is told whether it was committed.
        self._database = database
        self._outbox = outbox
        self._clock = clock
        self.is_flushing = False
        self._disk = disk
        self._queued: list[tuple[Callable[..., object], tuple[Any, ...], Caller | None]] = []
        self._between: list[Callable[[], None]] = []
        self._undo: list[Callable[[], object]] = []
        self._is_due = self._has_failed = self._is_closed = False

    @property
    def is_saving(self) -> bool:
        return not (self._has_failed or self._database.fault)

    def may_answer_early(self, peer: Peer) -> bool:
        """During a flush, if that keeps the peer's answers in the order of its requests."""
        return self.is_flushing and not (
            self._outbox.has_answer_for(peer)
            or any(caller and caller.peer is peer for _, _, caller in self._queued)
        )

    def on_undo(self, undo: Callable[[], object]) -> None:
        """For whoever changes something in memory."""
        self._undo.append(undo)

    def assign(self, owner: object, **values: object) -> None:
        """Set attributes, and put them back on an undo."""
        for name, value in values.items():
            self.on_undo(partial(setattr, owner, name, getattr(owner, name)))
            setattr(owner, name, value)

    def run(self, work: Callable[..., object], *given: Any, caller: Caller | None = None) -> None:
        if self._is_closed:
            return
        if self.is_flushing:
            self._queued.append((work, given, caller))
            return
        if not self._is_due:
            self._is_due = True
            self._clock.call_soon(self.commit)
        undo_from, sent_from = len(self._undo), len(self._outbox.waiting)
        try:
            try:
                work(*given)
                self._database.keep()
                return
            except StoreError:
                raise
            except Exception as failure:
                error = _explain(failure, caller)
                self._undo_back_to(undo_from)
                del self._outbox.waiting[sent_from:]
                self._database.discard()
        except StoreError as failure:
            del self._outbox.waiting[sent_from:]
            error = self._abandon(failure)
        if caller:
            self._outbox.answer(caller, error)

    def between_commits(self, work: Callable[[], None]) -> None:
        """For work that needs the database with no transaction open."""
        if self._is_due or self.is_flushing:
            self._between.append(work)
        else:
            work()

    def commit(self) -> None:
        self._is_due = False
        if self.is_flushing or self._is_closed:
            return
        try:
            if has_written := self._database.prepare_commit():
                if self._database.commit_waits_for_disk():
                    self._flush()
                    return
                self._database.commit()
        except StoreError as failure:
            self._abandon(failure)
        else:
            self._conclude(has_written)

    def close(self) -> None:
        """Commit for the last time. Work that comes later would find the database closed."""
        self.commit()
        self._is_closed = True

    def _flush(self) -> None:
        self.is_flushing = True
        self._outbox.send_pongs()
        self._disk.run(self._database.commit, self._flushed)

    def _flushed(self, failure: BaseException | None) -> None:
        self.is_flushing = False
        if failure:
            self._abandon(failure)
        else:
            self._conclude(has_written=True)
        queued, self._queued = self._queued, []
        for work, given, caller in queued:
            self.run(work, *given, caller=caller)

    def _conclude(self, has_written: bool) -> None:
        if has_written and self._has_failed:
            log.info("Saving works again.")
            self._has_failed = False
        self._undo.clear()
        self._outbox.send()
        self._end(committed=True)

    def _abandon(self, failure: BaseException) -> Error:
        """Undo all since the last commit, and refuse every request that it held."""
        if not self._has_failed:
            log.error("Could not save (%s). Moves are refused until that is mended.", failure)
        self._has_failed = True
        message = f"The server could not save that ({failure}). Its host should check the disk."
        self._database.rollback()
        self._undo_back_to(0)
        self._outbox.refuse_all(error := Error("not_saved", message))
        self._end(committed=False)
        return error

    def _undo_back_to(self, count: int) -> None:
        while len(self._undo) > count:
            self._undo.pop()()

    def _end(self, committed: bool) -> None:
        for listener in self.on_end:
            try:
                listener(committed)
            except Exception:
                log.exception("A fault in the server, after a commit")
        while self._between:
            self._between.pop()()


def _explain(failure: Exception, caller: Caller | None) -> Error:
    if isinstance(failure, Refusal) and caller:
        return Error(failure.code, failure.message, failure.retry_after)
    log.exception("A fault in the server")
    return FAULT
