"""One connection, whose writes gather in a transaction until `commit`."""

import sqlite3
from contextlib import suppress
from typing import Any


class StoreError(Exception):
    """The database cannot be used. The message is for the host."""


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._cursor = connection.cursor()

    @property
    def rows_written(self) -> int:
        return self._connection.total_changes

    def read(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._cursor.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def write(self, sql: str, *values: object) -> int:
        """Returns the new row's id, after an insert."""
        try:
            if not self._connection.in_transaction:
                self._cursor.execute("BEGIN IMMEDIATE")
            return self._cursor.execute(sql, values).lastrowid or 0
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def commit(self) -> None:
        try:
            self._connection.commit()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def rollback(self) -> None:
        with suppress(sqlite3.Error):  # After an I/O error SQLite has rolled back by itself.
            self._connection.rollback()

    def close(self) -> None:
        self._connection.close()

    def server_id(self) -> str:
        return str(self.read("SELECT id FROM server")[0][0])
