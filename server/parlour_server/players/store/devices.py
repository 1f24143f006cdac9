"""The devices that are signed in under each name. Tokens and cookies are kept only as hashes."""

from parlour_protocol.server_keys import token_hash
from parlour_server.core.peer import Peer
from parlour_server.core.storage.database import Database


class DeviceStore:
    def __init__(self, database: Database, most: int) -> None:
        self._db = database
        self._most = most

    def with_token(self, player: int, token: str | None) -> int | None:
        return self._find("player = ? AND token_hash = ?", player, _hash(token))

    def with_cookie(self, player: int, cookie: str | None) -> int | None:
        return self._find("player = ? AND cookie_hash = ?", player, _hash(cookie))

    def last_player_of(self, cookie: str | None) -> int | None:
        return self._find("cookie_hash = ?", _hash(cookie), column="player")

    def token_hashes(self, player: int) -> list[bytes]:
        sql = "SELECT token_hash FROM devices WHERE player = ?"
        return [each for (each,) in self._db.read(sql, player)]

    def of_player(self, player: int) -> list[tuple[int, str, float | None]]:
        sql = "SELECT id, label, seen FROM devices WHERE player = ? ORDER BY seen DESC, id DESC"
        return self._db.read(sql, player)

    def add(self, player: int, token: str, date: float) -> int:
        for id, *_ in self.of_player(player)[self._most - 1 :]:
            self.remove(id)
        sql = "INSERT INTO devices (player, token_hash, seen) VALUES (?, ?, ?)"
        return self._db.insert(sql, player, token_hash(token), date)

    def note_use(self, id: int, token: str, peer: Peer, date: float) -> None:
        sql = """UPDATE devices SET token_hash = ?, cookie_hash = coalesce(?, cookie_hash),
            label = ?, seen = ? WHERE id = ?"""
        self._db.write(sql, token_hash(token), _hash(peer.cookie), peer.label, date, id)

    def remove(self, id: int) -> None:
        self._db.write("DELETE FROM devices WHERE id = ?", id)

    def _find(self, where: str, *values: object, column: str = "id") -> int | None:
        sql = f"SELECT {column} FROM devices WHERE {where} ORDER BY seen DESC LIMIT 1"
        return next((int(found) for (found,) in self._db.read(sql, *values)), None)


def _hash(secret: str | None) -> bytes | None:
    return token_hash(secret) if secret else None
