"""Finished games and sittings, and the standings that they add up to."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from msgspec import msgpack

from parlour_server.core.storage.database import Database
from parlour_server.games import GAMES
from parlour_server.players.store.players import PlayerStore
from parlour_server.results.model.scores import Score
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.renaming import renamed_result

FIGURES_KEPT = 10_000
_ADD_SCORE = f"INSERT INTO scores VALUES ({', '.join('?' * len(Score._fields))})"


class Standing(NamedTuple):
    name: str
    wins: int
    losses: int
    draws: int
    figure: float | None


class ResultStore:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._db = database
        self._players = players
        # Reading one would send the queue of writes on early, so the latest are kept here.
        self._figures: dict[tuple[str, int], float | None] = {}
        database.on_undo.append(self._figures.clear)

    def get(self, id: int) -> Result | None:
        return self._read("SELECT id, result FROM results WHERE id = ?", id).get(id)

    def after(self, id: int, count: int) -> dict[int, Result]:
        return self._read(
            "SELECT id, result FROM results WHERE id > ? ORDER BY id LIMIT ?", id, count
        )

    def of_player(self, player: int, before: int, count: int) -> dict[int, Result]:
        """The newest first, with those of any name that was merged into theirs."""
        sql = """SELECT id, results.result FROM played JOIN results ON id = played.result
            WHERE player = ? AND played.result < ? ORDER BY played.result DESC LIMIT ?"""
        found: dict[int, Result] = {}
        for id in self._players.renames().ids_of(player):
            found |= self._read(sql, id, before, count)
        return {id: found[id] for id in sorted(found, reverse=True)[:count]}

    def take_to_fill(self) -> bool:
        return self._db.take_to_fill("scores")

    def add_scores(self, scores: list[Score]) -> None:
        for score in scores:
            self._db.write(_ADD_SCORE, *score)

    def remove_scores(self, scores: list[Score]) -> None:
        sql = "DELETE FROM scores WHERE ended = ? AND result = ? AND player = ?"
        for score in scores:
            self._db.write(sql, score.ended, score.result, score.player)

    def scores_in(self, id: int, result: Result) -> list[Score]:
        sql = "SELECT * FROM scores WHERE ended = ? AND result = ?"
        return [Score(*row) for row in self._db.read(sql, result.ended, id)]

    def records(self, player: int) -> list[tuple[str, int, int, int, float | None]]:
        """For each game, the wins, losses, draws and figure."""
        sql = (
            "SELECT game, wins, losses, draws, figure FROM standings WHERE game = ? AND player = ?"
        )
        return [row for game in GAMES for row in self._db.read(sql, game, player)]

    def remove_standings(self, players: Iterable[int]) -> None:
        self._figures.clear()
        for player, game in product(players, GAMES):
            self._db.write("DELETE FROM standings WHERE game = ? AND player = ?", game, player)

    def set_ratings(self, ratings: Mapping[tuple[str, int], float | None]) -> None:
        self._figures.clear()
        sql = "UPDATE standings SET figure = ? WHERE game = ? AND player = ?"
        for (game, player), rating in ratings.items():
            self._db.write(sql, rating, game, player)

    def figure(self, game: str, player: int) -> float | None:
        if (game, player) not in self._figures:
            if len(self._figures) >= FIGURES_KEPT:
                self._figures.clear()
            sql = "SELECT figure FROM standings WHERE game = ? AND player = ?"
            rows = self._db.read(sql, game, player)
            self._figures[game, player] = rows[0][0] if rows else None
        return self._figures[game, player]

    def count(
        self, game: str, player: int, tally: tuple[int, int, int], figure: float | None
    ) -> None:
        """Add wins, losses and draws. A figure of None leaves the old one."""
        sql = """INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (game, player)
            DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses,
                draws = draws + excluded.draws, figure = coalesce(excluded.figure, figure)"""
        self._db.write(sql, game, player, *tally, figure)
        if figure is not None and (game, player) in self._figures:
            self._figures[game, player] = figure

    def standings(self, game: str, skip: int, count: int) -> list[Standing]:
        # The rows before the page are passed over in the index, without a look at their names.
        sql = """SELECT (SELECT name FROM players WHERE id = player), wins, losses, draws, figure
            FROM standings INDEXED BY ranking WHERE game = ?
            ORDER BY figure DESC, wins DESC, losses, player LIMIT ? OFFSET ?"""
        return [Standing(*row) for row in self._db.read(sql, game, count, skip)]

    def _read(self, sql: str, *values: object) -> dict[int, Result]:
        rows, renames = self._db.read(sql, *values), self._players.renames()
        return {id: renamed_result(msgpack.decode(row, type=Result), renames) for id, row in rows}
