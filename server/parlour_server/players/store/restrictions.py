"""Whom a host has muted or banned."""

from typing import Literal

from parlour_protocol.server_keys import token_hash
from parlour_server.core.storage.database import Database


class RestrictionStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def is_muted(self, player: int) -> bool:
        return bool(self._db.read("SELECT 1 FROM mutes WHERE player = ?", player))

    def set_muted(self, player: int, on: bool) -> None:
        self._db.write(
            "REPLACE INTO mutes VALUES (?)" if on else "DELETE FROM mutes WHERE player = ?", player
        )

    def is_banned(self, player: int) -> bool:
        return bool(self._db.read("SELECT 1 FROM bans WHERE player = ?", player))

    def note_browser(self, player: int, browser: str) -> None:
        self._db.write("REPLACE INTO browsers VALUES (?, ?)", token_hash(browser), player)

    def holds_browser(self, table: Literal["mutes", "bans"], browser: str | None) -> bool:
        """Whether a name that is muted, or one that is banned, has come from it."""
        sql = f"SELECT 1 FROM browsers JOIN {table} USING (player) WHERE browser = ? LIMIT 1"
        return bool(browser and self._db.read(sql, token_hash(browser)))

    def has_ban_at(self, address: str, since: float) -> bool:
        sql = "SELECT 1 FROM bans WHERE address = ? AND since > ? LIMIT 1"
        return bool(self._db.read(sql, address, since))

    def ban(self, player: int, address: str | None, date: float, keep_address: bool) -> None:
        """With `keep_address`, that of an earlier ban stands in for one that is not known."""
        sql = """REPLACE INTO bans
            VALUES (?, coalesce(?, (SELECT address FROM bans WHERE player = ? AND ?)), ?)"""
        self._db.write(sql, player, address, player, keep_address, date)

    def unban(self, player: int) -> None:
        self._db.write("DELETE FROM bans WHERE player = ?", player)

    def muted(self) -> list[str]:
        return [n for (n,) in self._db.read("SELECT name FROM mutes JOIN players ON id = player")]

    def banned(self) -> list[str]:
        return [n for (n,) in self._db.read("SELECT name FROM bans JOIN players ON id = player")]
