"""The names, with their PINs, and what they were called before."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour_protocol.text import name_key
from parlour_server.core.peer import Player
from parlour_server.core.storage.database import Database, blob
from parlour_server.players.model.look_alikes import UNICODE, skeletons_of
from parlour_server.players.model.renames import Renames

DELETED = "Former player"
HAS_A_NAME = "name_key NOT LIKE ' %'"  # Neither deleted nor merged into another.


class Claim(NamedTuple):
    player: Player
    is_free: bool
    pin: bytes | None


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._renames: Renames | None = None
        database.on_undo.append(self._forget_renames)
        # The row of player 0 says which of Unicode's data the looks were made by.
        if database.read("SELECT look FROM name_looks WHERE player = 0") != [(UNICODE,)]:
            database.write("DELETE FROM name_looks")
            database.write("INSERT INTO name_looks VALUES (0, ?)", UNICODE)
            for row in database.read(f"SELECT id, name FROM players WHERE {HAS_A_NAME}"):
                self._index(Player(*row))
        database.commit()

    def find(self, name: str) -> Claim | None:
        sql = "SELECT id, name, is_free, pin FROM players WHERE name_key = ?"
        rows = self._db.read(sql, name_key(name))
        return Claim(Player(*rows[0][:2]), *rows[0][2:]) if rows else None

    def named(self, id: int) -> Player:
        return Player(id, self._db.read("SELECT name FROM players WHERE id = ?", id)[0][0])

    def once_called(self, name: str) -> list[Player]:
        sql = "SELECT player FROM former_names WHERE name_key = ?"
        return [self.named(id) for (id,) in self._db.read(sql, name_key(name))]

    def former_names(self, player: int) -> list[str]:
        sql = "SELECT name FROM former_names WHERE player = ?"
        return [name for (name,) in self._db.read(sql, player)]

    def renames(self) -> Renames:
        if self._renames is None:
            ids = """SELECT old.id, new.id, new.name FROM players old
                JOIN players new ON new.id = coalesce(old.merged_into, old.id)
                WHERE old.merged_into OR old.id IN (SELECT player FROM former_names)"""
            names = """SELECT former.name, players.name FROM former_names former
                JOIN players ON id = player WHERE NOT EXISTS
                (SELECT 1 FROM players WHERE name_key = former.name_key AND id != former.player)"""
            by_id: Mapping[int, Player] = {old: Player(*new) for old, *new in self._db.read(ids)}
            self._renames = Renames(by_id, dict(self._db.read(names)))
        return self._renames

    def add(self, name: str) -> Player:
        sql = "INSERT INTO players (name, name_key) VALUES (?, ?)"
        player = Player(self._db.insert(sql, name, name_key(name)), name)
        self._index(player)
        return player

    def look_alike(self, name: str, but: int = 0) -> str | None:
        """A taken name that could be mistaken for this one. Plain ASCII names never are."""
        sql = """SELECT name FROM name_looks JOIN players ON id = player
            WHERE look = ? AND id != ? AND (? OR name GLOB '*[^ -~]*') LIMIT 1"""
        for look in skeletons_of(name):
            for (taken,) in self._db.read(sql, look, but, not name.isascii()):
                return str(taken)
        return None

    def set_free(self, player: int, is_free: bool) -> None:
        self._db.write("UPDATE players SET is_free = ?, pin = NULL WHERE id = ?", is_free, player)
        self._db.write("DELETE FROM devices WHERE player = ?", player)

    def set_pin(self, player: int, pin: bytes) -> None:
        self._db.write("UPDATE players SET pin = ? WHERE id = ?", blob(pin), player)

    def rename(self, player: Player, name: str) -> None:
        self._give_up_name(player, player.id, name, name_key(name))
        self._index(Player(player.id, name))

    def merge(self, player: Player, into: Player) -> None:
        """Of what is the `players` feature's own."""
        self._give_up_name(player, into.id, "", f" {player.id}")
        for sql in (
            "UPDATE players SET merged_into = ?2 WHERE ?1 IN (id, merged_into)",
            """UPDATE players SET is_free = is_free AND (SELECT is_free FROM players WHERE id = ?1)
                WHERE id = ?2""",
            """UPDATE players SET pin = (SELECT pin FROM players WHERE id = ?1)
                WHERE id = ?2 AND NOT coalesce(length(pin), 0)""",
            "UPDATE OR IGNORE ignores SET ignored = ?2 WHERE ignored = ?1",
            *(f"UPDATE OR IGNORE {table} SET player = ?2 WHERE player = ?1" for table in _OWN),
        ):
            self._db.write(sql, player.id, into.id)
        self._remove_all_of(player.id)

    def make_nameless(self, player: Player) -> None:
        """The first step of a delete. Its row stays, for its opponents' games."""
        self._give_up_name(player, player.id, f"{DELETED} {player.id}", f" {player.id}")

    def delete(self, player: int) -> None:
        self._remove_all_of(player)
        self._db.purge_after_commit()

    def _remove_all_of(self, player: int) -> None:
        self._db.write("UPDATE players SET pin = NULL WHERE id = ?", player)
        self._db.write("DELETE FROM ignores WHERE ignored IN (?, player)", player)
        for table in _OWN:
            self._db.write(f"DELETE FROM {table} WHERE player = ?", player)
        self._forget_renames()

    def _give_up_name(self, player: Player, heir: int, name: str, key: str) -> None:
        """A key that begins with a space is one that no name has."""
        sql = "REPLACE INTO former_names VALUES (?, ?, ?)"
        self._db.write(sql, name_key(player.name), heir, player.name)
        self._db.write(
            "UPDATE players SET name = ?, name_key = ? WHERE id = ?", name, key, player.id
        )
        self._db.write("DELETE FROM name_looks WHERE player = ?", player.id)
        self._forget_renames()

    def _forget_renames(self) -> None:
        self._renames = None

    def _index(self, player: Player) -> None:
        for look in skeletons_of(player.name):
            self._db.write("INSERT INTO name_looks VALUES (?, ?)", player.id, look)


_OWN = "devices", "former_names", "ignores", "mutes", "bans", "browsers"
