"""Each player's solved puzzles, and the hands that they get wrong."""

from parlour_server.core.storage.database import Database

MOST_MISSES = 6
_TABLES = "solved", "misses"


class PracticeStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def solved(self, player: int) -> set[str]:
        return {
            text for (text,) in self._db.read("SELECT puzzle FROM solved WHERE player = ?", player)
        }

    def mark_solved(self, player: int, puzzle: str) -> None:
        self._db.write("INSERT OR IGNORE INTO solved VALUES (?, ?)", player, puzzle)

    def misses(self, player: int) -> dict[str, int]:
        return dict(self._db.read("SELECT hand, count FROM misses WHERE player = ?", player))

    def count_miss(self, player: int, hand: str, change: int) -> None:
        count = min(self.misses(player).get(hand, 0) + change, MOST_MISSES)
        if count > 0:
            self._db.write("REPLACE INTO misses VALUES (?, ?, ?)", player, hand, count)
        else:
            self._db.write("DELETE FROM misses WHERE player = ? AND hand = ?", player, hand)

    def merge(self, player: int, into: int) -> None:
        for table in _TABLES:
            self._db.write(
                f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", into, player
            )
        self.remove(player)

    def remove(self, player: int) -> None:
        for table in _TABLES:
            self._db.write(f"DELETE FROM {table} WHERE player = ?", player)
