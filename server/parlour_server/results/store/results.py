"""Finished games and sittings, and the standings that they add up to."""

from typing import NamedTuple

from parlour_server.core.storage.database import Database

FIGURES_KEPT = 10_000


class Standing(NamedTuple):
    name: str
    wins: int
    losses: int
    draws: int
    figure: float | None


class ResultStore:
    def __init__(self, database: Database) -> None:
        self._db = database
        # Reading one would send the queue of writes on early, so the latest are kept here.
        self._figures: dict[tuple[str, int], float | None] = {}
        database.on_undo.append(self._figures.clear)

    def get(self, id: int) -> bytes | None:
        rows = self._db.read("SELECT result FROM results WHERE id = ?", id)
        return rows[0][0] if rows else None

    def newest(self, before: int, count: int) -> list[tuple[int, bytes]]:
        sql = "SELECT id, result FROM results WHERE id < ? ORDER BY id DESC LIMIT ?"
        return self._db.read(sql, before, count)

    def of_player(self, player: int, before: int, count: int) -> list[tuple[int, bytes]]:
        sql = """SELECT id, results.result FROM played JOIN results ON id = played.result
            WHERE player = ? AND played.result < ? ORDER BY played.result DESC LIMIT ?"""
        return self._db.read(sql, player, before, count)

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
