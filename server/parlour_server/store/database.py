"""One connection, whose writes gather in a transaction until `commit`."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Any

from parlour_server.store.flusher import Flusher

blob = bytearray  # sqlite3 binds one at once, but first looks for an adapter for bytes.


class StoreError(Exception):
    """The database cannot be used. The message is for the host."""


class Database:
    def __init__(self, connection: sqlite3.Connection, flusher: Flusher) -> None:
        self.writes = 0
        self._connection = connection
        self._flusher = flusher
        self._cursor = connection.cursor()
        self._queued: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._failure: sqlite3.Error | None = None

    @property
    def is_flushing(self) -> bool:
        return not self._flusher.is_failing

    def read(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._cursor.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def write(self, sql: str, *values: object) -> int:
        """Returns the new row's id, after an insert."""
        self.writes += 1
        try:
            self._begin()
            return self._cursor.execute(sql, values).lastrowid or 0
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def queue(self, sql: str, *values: object) -> None:
        """Write at the next `catch_up` or `commit`, with all others of the same statement."""
        self.writes += 1
        self._queued[sql].append(values)

    def catch_up(self) -> None:
        """Once it has failed it fails until `rollback`, so that no part is committed alone."""
        try:
            while self._queued and not self._failure:
                self._begin()
                self._cursor.executemany(*self._queued.popitem())
        except sqlite3.Error as error:
            self._failure = error
        if self._failure:
            raise StoreError(str(self._failure))

    def commit(self) -> None:
        self.catch_up()
        try:
            self._connection.commit()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error
        self._flusher.soon()

    def rollback(self) -> None:
        self._queued.clear()
        self._failure = None
        with suppress(sqlite3.Error):  # After an I/O error SQLite has rolled back by itself.
            self._connection.rollback()

    def close(self) -> None:
        self._flusher.close()
        with suppress(sqlite3.ProgrammingError):  # Closed already.
            self._cursor.close()  # Or its last statement would keep the file open.
        self._connection.close()

    def server_id(self) -> str:
        return str(self.read("SELECT id FROM server")[0][0])

    def _begin(self) -> None:
        if not self._connection.in_transaction:
            self._cursor.execute("BEGIN IMMEDIATE")
