"""Storing a result, and announcing it inside the commit of the move that brought it about."""

from collections.abc import Callable

from msgspec import msgpack

from parlour_server.games.interface import AnyGame
from parlour_server.room.record import Result
from parlour_server.store.results import ResultStore


class ResultKeeper:
    def __init__(self, store: ResultStore) -> None:
        self.on_result: list[Callable[[AnyGame, Result], None]] = []
        self._store = store

    def keep(self, game: AnyGame, result: Result) -> int:
        """Returns the result's id."""
        players = {sitter.player for _, sitter in result.own_seats() if sitter.player is not None}
        for listener in self.on_result:
            listener(game, result)
        return self._store.add(msgpack.encode(result), players)
