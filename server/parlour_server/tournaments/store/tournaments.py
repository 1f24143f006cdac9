"""Tournaments: a record for each, and a row for each of its games."""

from parlour_server.core.storage.database import Database, blob


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self) -> int:
        return self._db.insert("INSERT INTO tournaments DEFAULT VALUES")

    def save(self, id: int, record: bytes, ended: float | None) -> None:
        sql = "UPDATE tournaments SET record = ?, ended = ? WHERE id = ?"
        self._db.write(sql, blob(record), ended, id)

    def save_pairing(self, id: int, number: int, pairing: bytes) -> None:
        self._db.write("REPLACE INTO pairings VALUES (?, ?, ?)", id, number, blob(pairing))

    def record(self, id: int) -> bytes | None:
        rows = self._db.read("SELECT record FROM tournaments WHERE id = ?", id)
        return rows[0][0] if rows else None

    def pairings(self, id: int) -> list[bytes]:
        sql = "SELECT pairing FROM pairings WHERE tournament = ? ORDER BY number"
        return [pairing for (pairing,) in self._db.read(sql, id)]

    def unfinished(self) -> list[int]:
        sql = "SELECT id FROM tournaments WHERE ended IS NULL ORDER BY id"
        return [id for (id,) in self._db.read(sql)]

    def newest(self, before: int, count: int) -> list[tuple[int, bytes]]:
        sql = "SELECT id, record FROM tournaments WHERE id < ? ORDER BY id DESC LIMIT ?"
        return self._db.read(sql, before, count)

    def ended_since(self, date: float, count: int) -> list[tuple[int, bytes]]:
        """The latest first."""
        sql = "SELECT id, record FROM tournaments WHERE ended >= ? ORDER BY ended DESC LIMIT ?"
        return self._db.read(sql, date, count)

    def those_with(self, content: bytes) -> list[tuple[int, bytes, float | None]]:
        return self._db.read("SELECT * FROM tournaments WHERE instr(record, ?)", content)

    def without_titles(self) -> list[tuple[int, bytes, float]]:
        """Once: those that ended under an earlier format."""
        is_due = self._db.take_to_fill("titles")
        return self._db.read("SELECT * FROM tournaments WHERE ended IS NOT NULL") if is_due else []

    def remove(self, id: int) -> None:
        """Only one that never began, and so has no games."""
        self._db.write("DELETE FROM tournaments WHERE id = ?", id)
