"""What each player has studied, and how it went."""

from typing import Literal, NamedTuple

from parlour_server.core.storage.database import Database

Kind = Literal[
    "lesson",  # By game: it has been offered.
    "played",  # By game and level of the AI. The date is the last time.
    "beaten",  # Likewise.
    "puzzle",  # By position: when it was solved.
    "level",  # By game: how far into its puzzles they are, and the count of their run of solves.
    "daily",  # By date.
    "review",  # By result: their accuracy.
    "drill",  # By when it began: so many right, of a count of hands.
]


class Mark(NamedTuple):
    key: str
    value: float
    times: int
    date: float


class LearningStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def latest(self, player: int, kind: Kind, most: int = 10_000) -> list[Mark]:
        """The newest first."""
        sql = """SELECT key, value, count, date FROM learning WHERE player = ? AND kind = ?
            ORDER BY date DESC, key DESC LIMIT ?"""
        return [Mark(*row) for row in self._db.read(sql, player, kind, most)]

    def get(self, player: int, kind: Kind, key: str) -> Mark | None:
        sql = "SELECT key, value, count, date FROM learning WHERE (player, kind, key) = (?, ?, ?)"
        return next((Mark(*row) for row in self._db.read(sql, player, kind, key)), None)

    def set(self, player: int, kind: Kind, mark: Mark) -> None:
        self._db.write("REPLACE INTO learning VALUES (?, ?, ?, ?, ?, ?)", player, kind, *mark)

    def add(self, player: int, kind: Kind, key: str, date: float, value: float = 0) -> None:
        """Unless it is there."""
        sql = "INSERT OR IGNORE INTO learning VALUES (?, ?, ?, ?, 1, ?)"
        self._db.write(sql, player, kind, key, value, date)

    def solvers(self, day: str) -> list[str]:
        sql = """SELECT name FROM learning JOIN players ON id = player
            WHERE kind = 'daily' AND key = ? ORDER BY date"""
        return [name for (name,) in self._db.read(sql, day)]

    def merge(self, player: int, into: int) -> None:
        """Where both have a mark, the later one stands."""
        sql = """INSERT INTO learning SELECT ?, kind, key, value, count, date FROM learning
            WHERE player = ? ON CONFLICT (player, kind, key) DO UPDATE
            SET (value, count, date) = (excluded.value, excluded.count, excluded.date)
            WHERE excluded.date > date"""
        self._db.write(sql, into, player)
        self.remove(player)

    def remove(self, player: int) -> None:
        self._db.write("DELETE FROM learning WHERE player = ?", player)
