"""Rooms that are in use or parked: a record for each, and the steps since its checkpoint."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Raw, msgpack

from parlour_server.core.storage.database import Database, blob


class StoredRoom(NamedTuple):
    id: int
    record: bytes
    steps: bytes | None


class RoomStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def has(self, code: str) -> bool:
        return bool(self._db.read("SELECT 1 FROM rooms WHERE code = ?", code))

    def add(self, code: str) -> int:
        return self._db.insert("INSERT INTO rooms (code) VALUES (?)", code)

    def save(self, room: int, record: bytes) -> None:
        self._db.write("UPDATE rooms SET record = ? WHERE id = ?", blob(record), room)

    def set_occupancy(self, room: int, occupied: bool, parked: tuple[int, float] | None) -> None:
        """Note whether anyone is in a room, and who parked it when."""
        sql = "UPDATE rooms SET occupied = ?, parked_by = ?, parked_at = ? WHERE id = ?"
        self._db.write(sql, occupied, *(parked or (None, None)), room)

    def save_steps(self, room: int, steps: bytes) -> None:
        self._db.write("REPLACE INTO steps VALUES (?, ?)", room, blob(steps))

    def add_page(self, room: int, first: int, page: bytes) -> None:
        self._db.write("INSERT INTO pages VALUES (?, ?, ?)", room, first, blob(page))

    def page_at(self, room: int, count: int) -> tuple[int, bytes] | None:
        """The page that holds the step after so many, and how many came before that page."""
        sql = """SELECT first, page FROM pages WHERE room = ? AND first <= ?
            ORDER BY first DESC LIMIT 1"""
        rows = self._db.read(sql, room, count)
        return rows[0] if rows else None

    def options_at(self, room: int, count: int, names: Iterable[str]) -> dict[str, Any]:
        """Those that the game's state holds."""
        found = self.page_at(room, count)
        state = msgpack.decode(found[1], type=tuple[dict[str, Any], Raw])[0] if found else {}
        return {name: state[name] for name in names if name in state}

    def remove(self, room: int) -> None:
        self._db.write("DELETE FROM steps WHERE room = ?", room)
        self._db.write("DELETE FROM rooms WHERE id = ?", room)

    def load(self, code: str) -> StoredRoom | None:
        sql = "SELECT id, record, steps FROM rooms LEFT JOIN steps ON room = id WHERE code = ?"
        rows = self._db.read(sql, code)
        return StoredRoom(*rows[0]) if rows else None

    def codes(self) -> list[str]:
        return [code for (code,) in self._db.read("SELECT code FROM rooms")]

    def merge(self, player: int, into: int) -> None:
        self._db.write("UPDATE rooms SET parked_by = ? WHERE parked_by = ?", into, player)

    def occupied(self) -> list[str]:
        return [code for (code,) in self._db.read("SELECT code FROM rooms WHERE occupied")]

    def parked_by(self, player: int) -> list[str]:
        """Newest first."""
        sql = "SELECT code FROM rooms WHERE parked_by = ? ORDER BY parked_at DESC, id DESC"
        return [code for (code,) in self._db.read(sql, player)]
