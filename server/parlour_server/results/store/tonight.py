"""Each player's wins, losses and draws, for each recent period of a few minutes."""

from parlour_server.core.storage.database import Database


class TonightStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def is_empty(self) -> bool:
        return not self._db.read("SELECT 1 FROM tonight LIMIT 1")

    def count(self, period: int, player: int, tally: tuple[int, int, int]) -> None:
        sql = """INSERT INTO tonight VALUES (?, ?, ?, ?, ?) ON CONFLICT (period, player)
            DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses,
                draws = draws + excluded.draws"""
        self._db.write(sql, period, player, *tally)

    def forget_before(self, period: int) -> None:
        self._db.write("DELETE FROM tonight WHERE period < ?", period)

    def best_since(self, period: int, count: int) -> list[tuple[str, int, int, int]]:
        sql = """SELECT (SELECT name FROM players WHERE id = player),
                sum(wins), sum(losses), sum(draws)
            FROM tonight WHERE period >= ? GROUP BY player
            ORDER BY 2 * sum(wins) + sum(draws) DESC, sum(losses), player LIMIT ?"""
        return self._db.read(sql, period, count)
