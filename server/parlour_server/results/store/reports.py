"""Queries whose time grows with what is stored. Each runs on a thread, with its own connection."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from sqlite3 import Connection

from parlour_protocol.replies import Champion
from parlour_server.games import GAMES
from parlour_server.players.model.renames import Renames
from parlour_server.results.model import elo
from parlour_server.results.model.scores import Score

Total = tuple[str, int, int, int, float | None]  # A game, wins, losses, draws, the best multiple.


def names(reader: Connection) -> dict[int, str]:
    return dict(reader.execute("SELECT id, name FROM players"))


def last_result(reader: Connection) -> int:
    return int(reader.execute("SELECT coalesce(max(id), 0) FROM results").fetchone()[0])


def tallies(
    reader: Connection, game: str | None, since: float, until: float, with_people: bool
) -> list[tuple[int, int, int, int, float | None]]:
    """Each player's wins, losses, draws and best multiple. Merged ids are still apart."""
    counts = "sum(halves = 2), sum(halves = 0), sum(halves = 1), NULL"
    counts = "sum(wins), sum(losses), sum(draws), max(multiple)" if game else counts
    sql = f"""SELECT player, {counts} FROM scores WHERE ended >= ?1 AND ended < ?2
        AND (game = ?3 OR ?3 IS NULL) AND with_people >= ?4 GROUP BY player"""
    return reader.execute(sql, (since, until, game, with_people)).fetchall()


def titles(
    reader: Connection, since: float, until: float, with_people: bool = False
) -> list[tuple[int | None, Champion]]:
    """The latest first."""
    sql = """SELECT player, coalesce(players.name, titles.name), tournament, game, format
        FROM titles LEFT JOIN players ON id = player WHERE ended >= ? AND ended < ?
        AND with_people >= ? ORDER BY ended DESC"""
    rows = reader.execute(sql, (since, until, with_people))
    return [(player, Champion(*rest)) for player, *rest in rows]


def stored_ratings(reader: Connection) -> elo.Ratings:
    rows = reader.execute("SELECT game, player, figure FROM standings WHERE figure IS NOT NULL")
    return {(game, player): figure for game, player, figure in rows if GAMES[game].two_sided}


def ratings(
    reader: Connection, renames: Renames, followed: int = 0
) -> tuple[elo.Ratings, dict[str, list[float]]]:
    """Everyone's, from the first game on; and by game, the followed player's after each."""
    found: elo.Ratings = {}
    course, owner = defaultdict(list), {old: new.id for old, new in renames.by_id.items()}.get
    sql = """SELECT game, player, rival, halves FROM scores WHERE is_rated AND player < rival
        ORDER BY result"""
    for game, player, rival, halves in reader.execute(sql):
        if (player := owner(player, player)) != (rival := owner(rival, rival)):
            elo.rate(found, game, player, rival, halves)
            if followed in (player, rival):
                course[game].append(found[game, followed])
    return found, course


def scores_among(reader: Connection, ids: Collection[int]) -> list[Score]:
    """Theirs, in the games that more than one of them played in. Of an event, all but the best."""
    sql = f"""SELECT * FROM scores WHERE player IN ({_listed(ids)})
        ORDER BY ended, result, halves DESC"""
    found = []
    for id, rows in groupby(map(Score._make, reader.execute(sql)), lambda s: s.result):
        if len(scores := list(rows)) > 1:
            found += scores if id > 0 else scores[1:]
    return found


def records(reader: Connection, player: int) -> list[Total]:
    sql = "SELECT game, wins, losses, draws, figure FROM standings WHERE player = ?"
    return reader.execute(sql, (player,)).fetchall()


def head_to_head(reader: Connection, ids: Collection[int], rivals: Collection[int]) -> list[int]:
    """Wins, losses and draws."""
    sql = f"""SELECT total(wins), total(losses), total(draws) FROM scores
        WHERE player IN ({_listed(ids)}) AND rival IN ({_listed(rivals)})"""
    return [int(each) for each in reader.execute(sql).fetchone()]


def _listed(ids: Collection[int]) -> str:
    return ", ".join(map(str, ids))
