"""Who ignores whom."""

from parlour_server.core.storage.database import Database


class IgnoreStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def set_ignoring(self, player: int, other: int, on: bool) -> None:
        add = "REPLACE INTO ignores VALUES (?, ?)"
        remove = "DELETE FROM ignores WHERE player = ? AND ignored = ?"
        self._db.write(add if on else remove, player, other)

    def ignored_by(self, player: int) -> list[str]:
        sql = "SELECT name FROM ignores JOIN players ON id = ignored WHERE player = ?"
        return [name for (name,) in self._db.read(sql, player)]

    def who_ignores(self, player: int) -> set[int]:
        return {
            id for (id,) in self._db.read("SELECT player FROM ignores WHERE ignored = ?", player)
        }
