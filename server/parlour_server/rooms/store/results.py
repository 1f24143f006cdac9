"""Storing a result, and announcing it inside the commit of the move that brought it about."""

from collections.abc import Callable
from itertools import count

from msgspec import msgpack

from parlour_server.core.storage.database import Database, blob
from parlour_server.players.model.renames import Renames
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.renaming import renamed_result


class ResultKeeper:
    def __init__(self, database: Database) -> None:
        self.on_result: list[Callable[[int, Result], None]] = []  # Given its id too.
        self._db = database
        # Counted here, since asking for a row's id would send the queue of writes on early.
        self._ids = count(database.read("SELECT coalesce(max(id), 0) + 1 FROM results")[0][0])

    def rewrite_those_with(self, names: list[str], renames: Renames) -> None:
        sql = "SELECT id, result FROM results WHERE instr(result, ?)"
        for name in names:
            for id, row in self._db.read(sql, msgpack.encode(name)):
                result = renamed_result(msgpack.decode(row, type=Result), renames)
                encoded = blob(msgpack.encode(result))
                self._db.write("UPDATE results SET result = ? WHERE id = ?", encoded, id)

    def keep(self, result: Result) -> int:
        """Returns the result's id."""
        id: int = next(self._ids)
        self._db.write("INSERT INTO results VALUES (?, ?)", id, blob(msgpack.encode(result)))
        for player in {sitter.player for _, sitter in result.own_seats()} - {None}:
            self._db.write("INSERT INTO played VALUES (?, ?)", player, id)
        for listener in self.on_result:
            listener(id, result)
        return id
