"""Each game's review, and its retries. The engine would judge a little differently each time."""

from parlour_server.core.storage.database import Database, blob


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, result: int, key: str = "") -> bytes | None:
        rows = self._db.read("SELECT value FROM reviews WHERE result = ? AND key = ?", result, key)
        return rows[0][0] if rows else None

    def keep_first(self, result: int, value: bytes, key: str = "") -> bytes:
        """Two people may ask at once. Returns the one that is kept."""
        self._db.write("INSERT OR IGNORE INTO reviews VALUES (?, ?, ?)", result, key, blob(value))
        return self.get(result, key) or value
