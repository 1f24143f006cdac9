"""The lobby's recent lines, and who ignores whom."""

from parlour_server.store.database import Database


class TalkStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add_line(self, player: int, text: str, kept: int) -> int:
        id = self._db.insert("INSERT INTO said (player, text) VALUES (?, ?)", player, text)
        sql = "DELETE FROM said WHERE id NOT IN (SELECT id FROM said ORDER BY id DESC LIMIT ?)"
        self._db.write(sql, kept)
        return id

    def lines(self) -> list[tuple[str, str, int]]:
        sql = "SELECT name, text, said.id FROM said JOIN players ON players.id = player ORDER BY 3"
        return self._db.read(sql)

    def remove_lines_of(self, player: int) -> None:
        self._db.write("DELETE FROM said WHERE player = ?", player)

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
