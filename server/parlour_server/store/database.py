"""One connection, whose writes gather in a transaction until `commit`."""

import sqlite3
from contextlib import suppress
from typing import Any


class StoreError(Exception):
    """The database cannot be used. The message is for the host."""


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def read(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def write(self, sql: str, *values: object) -> int:
        """Returns the new row's id, after an insert."""
        try:
            if not self.connection.in_transaction:
                self.connection.execute("BEGIN IMMEDIATE")
            return self.connection.execute(sql, values).lastrowid or 0
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def commit(self) -> None:
        try:
            self.connection.commit()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def rollback(self) -> None:
        with suppress(sqlite3.Error):  # After an I/O error SQLite has rolled back by itself.
            self.connection.rollback()

    def close(self) -> None:
        self.connection.close()

    def server_id(self) -> str:
        return str(self.read("SELECT id FROM server")[0][0])
