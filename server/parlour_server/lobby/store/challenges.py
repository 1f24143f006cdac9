"""Challenges to slow games, which wait for days."""

from typing import Any

from msgspec import Struct, msgpack

from parlour_server.core.storage.database import Database, blob


class Stored(Struct, frozen=True):
    by: int
    to: int
    game: str
    options: dict[str, Any]
    days: int
    is_ignored: bool
    date: float


class ChallengeStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> dict[int, Stored]:
        rows = self._db.read("SELECT id, challenge FROM challenges")
        return {id: msgpack.decode(row, type=Stored) for id, row in rows}

    def add(self, id: int, stored: Stored) -> None:
        self._db.write("INSERT INTO challenges VALUES (?, ?)", id, blob(msgpack.encode(stored)))

    def remove(self, id: int) -> None:
        self._db.write("DELETE FROM challenges WHERE id = ?", id)
