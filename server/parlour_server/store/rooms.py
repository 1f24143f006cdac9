"""Rooms that are in use or parked: a record for each, and the steps since its checkpoint."""

from typing import NamedTuple

from parlour_server.store.database import Database


class StoredRoom(NamedTuple):
    id: int
    record: bytes
    steps: list[bytes]


class RoomStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def has(self, code: str) -> bool:
        return bool(self._db.read("SELECT 1 FROM rooms WHERE code = ?", code))

    def add(self, code: str) -> int:
        return self._db.write("INSERT INTO rooms (code) VALUES (?)", code)

    def save(
        self, room: int, record: bytes, occupied: bool, parked: tuple[int, float] | None
    ) -> None:
        sql = "UPDATE rooms SET record = ?, occupied = ?, parked_by = ?, parked_at = ? WHERE id = ?"
        self._db.write(sql, record, occupied, *(parked or (None, None)), room)

    def add_step(self, room: int, step: bytes) -> None:
        self._db.write("INSERT INTO steps VALUES (?, ?)", room, step)

    def add_page(self, room: int, first: int, page: bytes) -> None:
        """Keep the steps since the checkpoint as one finished page."""
        self._db.write("INSERT INTO pages VALUES (?, ?, ?)", room, first, page)
        self._forget_steps(room)

    def page_at(self, room: int, count: int) -> tuple[int, bytes] | None:
        """The page that holds the step after so many, and how many came before that page."""
        sql = """SELECT first, page FROM pages WHERE room = ? AND first <= ?
            ORDER BY first DESC LIMIT 1"""
        rows = self._db.read(sql, room, count)
        return rows[0] if rows else None

    def _forget_steps(self, room: int) -> None:
        self._db.write("DELETE FROM steps WHERE room = ?", room)

    def remove(self, room: int) -> None:
        self._forget_steps(room)
        self._db.write("DELETE FROM rooms WHERE id = ?", room)

    def load(self, code: str) -> StoredRoom | None:
        for room, record in self._db.read("SELECT id, record FROM rooms WHERE code = ?", code):
            steps = self._db.read("SELECT step FROM steps WHERE room = ? ORDER BY rowid", room)
            return StoredRoom(room, record, [step for (step,) in steps])
        return None

    def occupied(self) -> list[str]:
        return [code for (code,) in self._db.read("SELECT code FROM rooms WHERE occupied")]

    def parked_by(self, player: int) -> list[str]:
        """Newest first."""
        sql = "SELECT code FROM rooms WHERE parked_by = ? ORDER BY parked_at DESC, id DESC"
        return [code for (code,) in self._db.read(sql, player)]

    def parked_before(self, moment: float) -> list[str]:
        sql = "SELECT code FROM rooms WHERE parked_by IS NOT NULL AND parked_at < ?"
        return [code for (code,) in self._db.read(sql, moment)]
