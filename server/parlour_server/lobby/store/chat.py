"""The lobby's recent lines."""

from collections.abc import Callable

from parlour_server.core.storage.database import Database


class ChatStore:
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

    def merge(self, player: int, into: int) -> None:
        self._db.write("UPDATE said SET player = ? WHERE player = ?", into, player)

    def rewrite(self, change: Callable[[str], str]) -> None:
        for _, text, id in self.lines():
            self._db.write("UPDATE said SET text = ? WHERE id = ?", change(text), id)
