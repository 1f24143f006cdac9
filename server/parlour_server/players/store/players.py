"""Who has claimed which name. Tokens are kept only as hashes."""

import hmac
from typing import NamedTuple

from parlour_protocol.server_keys import token_hash
from parlour_protocol.text import name_key
from parlour_server.core.peer import Player
from parlour_server.core.storage.database import Database
from parlour_server.players.model.look_alikes import UNICODE, skeletons_of


class Claim(NamedTuple):
    player: Player
    token_hash: bytes | None

    def matches(self, token: str) -> bool:
        return hmac.compare_digest(self.token_hash or b"", token_hash(token))


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._db = database
        # The row of player 0 says which of Unicode's data the looks were made by.
        if database.read("SELECT look FROM name_looks WHERE player = 0") != [(UNICODE,)]:
            database.write("DELETE FROM name_looks")
            database.write("INSERT INTO name_looks VALUES (0, ?)", UNICODE)
            for row in database.read("SELECT id, name FROM players"):
                self._index(Player(*row))
        database.commit()

    def find(self, name: str) -> Claim | None:
        sql = "SELECT id, name, token_hash FROM players WHERE name_key = ?"
        rows = self._db.read(sql, name_key(name))
        return Claim(Player(*rows[0][:2]), rows[0][2]) if rows else None

    def add(self, name: str, token: str) -> Player:
        sql = "INSERT INTO players (name, name_key, token_hash) VALUES (?, ?, ?)"
        player = Player(self._db.insert(sql, name, name_key(name), token_hash(token)), name)
        self._index(player)
        return player

    def look_alike(self, name: str) -> str | None:
        """A taken name that could be mistaken for this one. Plain ASCII names never are."""
        sql = """SELECT name FROM name_looks JOIN players ON id = player
            WHERE look = ? AND (? OR name GLOB '*[^ -~]*') LIMIT 1"""
        for look in skeletons_of(name):
            for (taken,) in self._db.read(sql, look, not name.isascii()):
                return str(taken)
        return None

    def set_token(self, player: Player, token: str | None) -> None:
        sql = "UPDATE players SET token_hash = ? WHERE id = ?"
        self._db.write(sql, None if token is None else token_hash(token), player.id)

    def _index(self, player: Player) -> None:
        for look in skeletons_of(player.name):
            self._db.write("INSERT INTO name_looks VALUES (?, ?)", player.id, look)
