"""One connection, whose writes gather in a transaction until `commit`."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from parlour_server.core.storage.file import DatabaseFile

log = logging.getLogger("parlour")

BEYOND_ANY_ID = 2**62
blob = bytearray  # sqlite3 binds one at once, but first looks for an adapter for bytes.


class StoreError(Exception):
    """The database cannot be used, and must be rolled back. The message is for the host."""


class Database:
    """Writes wait in a queue until something is read, so that many moves share one statement."""

    def __init__(self, file: DatabaseFile, durable: bool) -> None:
        self.on_undo: list[Callable[[], None]] = []  # For a store that keeps a copy of some rows.
        self.file = file
        self.fault: str | None = None  # While there is one, every write fails with it.
        self._durable = durable
        self._must_purge = False
        self._queue: list[tuple[str, tuple[object, ...]]] = []
        self._kept = 0  # How many of those are from before the last `keep`.
        self._has_savepoint = False

    def read(self, sql: str, *values: object) -> list[Any]:
        with _REPORTED:
            self._catch_up()
            return self.file.connection.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object) -> None:
        self._queue.append((sql, values))

    def insert(self, sql: str, *values: object) -> int:
        """Returns the new row's id."""
        self.write(sql, *values)
        return int(self.read("SELECT last_insert_rowid()")[0][0])

    def keep(self) -> None:
        """What has been written so far is safe from `discard`."""
        self._kept = len(self._queue)
        if self._has_savepoint:
            self._has_savepoint = False
            with _REPORTED:
                self.file.connection.execute("RELEASE unkept")

    def discard(self) -> None:
        """Undo what has been written since the last `keep`."""
        if self._has_savepoint or len(self._queue) > self._kept:
            self._announce_undo()
        del self._queue[self._kept :]
        if self._has_savepoint:
            with _REPORTED:
                self.file.connection.execute("ROLLBACK TO unkept")
            self.keep()

    def prepare_commit(self) -> bool:
        """Returns whether there is anything to commit."""
        self.keep()
        with _REPORTED:
            self._catch_up()
            return self.file.connection.in_transaction

    def commit_waits_for_disk(self) -> bool:
        return self._durable or self._must_purge or self.file.has_long_log()

    def commit(self) -> None:
        if self.prepare_commit():
            with _REPORTED:
                self.file.connection.commit()
            if self.file.has_long_log():
                self.file.restart_log()
        if self._must_purge:
            self._must_purge = False
            try:
                self.file.write_back()
            except (OSError, sqlite3.Error) as error:
                log.error("Deleted names may remain in %s: %s", self.file.path, error)

    def purge_after_commit(self) -> None:
        """SQLite leaves deleted text in its files, so they are written anew."""
        self._must_purge = True

    def take_to_fill(self, table: str) -> bool:
        """Whether it is still to be filled from what an earlier format stored. True only once."""
        if is_due := bool(self.read("SELECT 1 FROM to_fill WHERE name = ?", table)):
            self.write("DELETE FROM to_fill WHERE name = ?", table)
        return is_due

    def rollback(self) -> None:
        self._announce_undo()
        self._queue, self._kept, self._has_savepoint = [], 0, False
        with suppress(sqlite3.Error):  # After an I/O error SQLite has rolled back by itself.
            self.file.connection.rollback()

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self.file.connection.rollback()
        self.file.close()

    def server_id(self) -> str:
        return str(self.read("SELECT id FROM server")[0][0])

    def _announce_undo(self) -> None:
        for listener in self.on_undo:
            listener()

    def _catch_up(self) -> None:
        if not self._queue:
            return
        kept, unkept = self._queue[: self._kept], self._queue[self._kept :]
        self._queue, self._kept = [], 0
        if self.fault:
            raise StoreError(self.fault)
        if not self.file.connection.in_transaction:
            self.file.connection.execute("BEGIN IMMEDIATE")
        self._execute(kept)
        if unkept and not self._has_savepoint:
            self.file.connection.execute("SAVEPOINT unkept")
            self._has_savepoint = True
        self._execute(unkept)

    def _execute(self, writes: list[tuple[str, tuple[object, ...]]]) -> None:
        for sql, run in groupby(writes, itemgetter(0)):
            self.file.connection.executemany(sql, map(itemgetter(1), run))


class _Reported:
    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, sqlite3.Error):
            raise StoreError(str(error)) from error


_REPORTED = _Reported()
