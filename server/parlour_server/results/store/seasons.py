"""Seasons, and the titles that are won in them."""

from parlour_protocol.replies import Champion, Season
from parlour_server.core.storage.database import Database


class SeasonStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> list[Season]:
        """The latest first."""
        return [Season(*row) for row in self._db.read("SELECT * FROM seasons ORDER BY id DESC")]

    def start(self, name: str, date: float) -> int:
        return self._db.insert("INSERT INTO seasons (name, began) VALUES (?, ?)", name, date)

    def close(self, date: float) -> None:
        self._db.write("UPDATE seasons SET ended = ? WHERE ended IS NULL", date)

    def add_title(self, player: int | None, won: Champion, date: float, with_people: bool) -> None:
        values = won.id, player, None if player else won.name, won.game, won.format, date
        self._db.write("INSERT INTO titles VALUES (?, ?, ?, ?, ?, ?, ?)", *values, with_people)

    def merge(self, player: int, into: int) -> None:
        self._db.write("UPDATE titles SET player = ? WHERE player = ?", into, player)
