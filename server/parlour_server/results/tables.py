"""The table of a period, and a player's page. Both are worked out on a thread."""

from collections import Counter, defaultdict
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Season, Standing
from parlour_server.core.peer import Player
from parlour_server.games import GAMES
from parlour_server.players.model.renames import Renames
from parlour_server.results.model.elo import FIRST_RATING
from parlour_server.results.standings import standing
from parlour_server.results.store import reports

POINTS_FOR_A_TITLE = 3
POINTS_OF_A_PLOT = 60


class Period(NamedTuple):
    since: float = -inf
    until: float = inf
    is_season: bool = False  # Then only games with other people count, and titles do too.

    @classmethod
    def of(cls, season: Season) -> "Period":
        return cls(season.began, inf if season.ended is None else season.ended, True)


def table(reader: Connection, renames: Renames, period: Period, game: str | None) -> list[Standing]:
    """The best first."""
    counts: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
    figures = {p: rating for (g, p), rating in reports.stored_ratings(reader).items() if g == game}
    for id, wins, losses, draws, best in reports.tallies(reader, game, *period):
        if wins or losses or draws:
            own = counts[player := renames.id(id)]
            own[:] = own[0] + wins, own[1] + losses, own[2] + draws
            figures |= {} if best is None else {player: max(best, figures.get(player, 0))}
    won = reports.titles(reader, *period) if period.is_season and not game else []
    titles, names, rows = Counter(player for player, _ in won if player), reports.names(reader), []
    for player in sorted(counts.keys() | titles.keys()):
        wins, losses, draws = counts[player]
        row = Standing(names[player], wins, losses, draws)
        row = standing(game, row.name, wins, losses, draws, figures.get(player)) if game else row
        points = wins + draws / 2 + POINTS_FOR_A_TITLE * titles[player]
        rows.append(replace(row, points=points, titles=titles[player]))
    return sorted(rows, key=_rank)


def champions_of(rows: list[Standing]) -> list[str]:
    """Those who are level in points and in losses share it."""
    return [row.name for row in rows if row.points and _rank(row) == _rank(rows[0])]


def player_page(
    renames: Renames, seasons: list[Season], player: Player, viewer: Player, reader: Connection
) -> replies.Player:
    records = {
        row[0]: standing(row[0], player.name, *row[1:])
        for row in reports.records(reader, player.id)
    }
    course = reports.ratings(reader, renames, player.id)[1]
    titles = [
        f"Champion of {season.name}"
        for season in seasons
        if season.ended is not None
        and player.name in champions_of(table(reader, renames, Period.of(season), None))
    ]
    titles += [
        f"{GAMES[won.game].about.title} {phrase(f'tournament.kind.{won.format}')}, no. {won.id}"
        for winner, won in reports.titles(reader, -inf, inf)
        if winner == player.id
    ]
    ids = renames.ids_of(player.id), renames.ids_of(viewer.id)
    wins, losses, draws = reports.head_to_head(reader, *ids)
    score = f"Against you: won {wins}, drawn {draws}, lost {losses}."
    against = score if wins or losses or draws else "You two have no game that counts."
    ratings = {game: _thinned([FIRST_RATING, *values]) for game, values in course.items()}
    in_order = {game: records[game] for game in GAMES if game in records}
    return replies.Player(player.name, in_order, ratings, titles, against * (player != viewer))


def _rank(row: Standing) -> tuple[float, int]:
    return -(row.points or 0), row.losses


def _thinned(values: list[float]) -> list[int]:
    count = min(len(values), POINTS_OF_A_PLOT)
    return [round(values[index * (len(values) - 1) // (count - 1)]) for index in range(count)]
