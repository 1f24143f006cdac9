"""Who has become a host by a code, and until when."""

import hmac

from parlour_server.core.storage.database import Database


class HostStore:
    def __init__(self, database: Database, host_key: str) -> None:
        self._db = database
        self._host_key = host_key.encode()

    def add(self, player: int, until: float) -> None:
        self._db.write("REPLACE INTO hosts VALUES (?, ?, ?)", player, until, self._seal(player))

    def remove(self, player: int) -> None:
        self._db.write("DELETE FROM hosts WHERE player = ?", player)

    def until(self, player: int) -> float:
        """Zero for someone who is none."""
        rows = self._db.read("SELECT until, seal FROM hosts WHERE player = ?", player)
        return float(rows[0][0]) if rows and rows[0][1] == self._seal(player) else 0

    def names(self, date: float) -> list[str]:
        rows = self._db.read("SELECT id, name FROM hosts JOIN players ON id = player")
        return [name for player, name in rows if self.until(player) > date]

    def _seal(self, player: int) -> bytes:
        return hmac.digest(self._host_key, b"%d" % player, "sha256")
