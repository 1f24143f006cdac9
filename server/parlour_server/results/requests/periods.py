"""Standings for any period, seasons, and a player's page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from math import inf
from sqlite3 import Connection

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import MOST_PEOPLE_LISTED, PAGE_ROWS
from parlour_protocol.text import clean, name_key
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_host, a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import game_named
from parlour_server.players.name_rules import player_named
from parlour_server.players.store.players import PlayerStore
from parlour_server.results import tables
from parlour_server.results.standings import Standings
from parlour_server.results.store import reports
from parlour_server.results.store.seasons import SeasonStore
from parlour_server.results.tables import Period
from parlour_server.spreadsheet import csv_lines

TONIGHT_SECONDS = 12 * 60 * 60
LONGEST_SEASON_NAME = 30
SEASON_RULE = (
    f"Games with other people count: a win is 1 point, a draw a half, and a title "
    f"{tables.POINTS_FOR_A_TITLE}. Fewer losses break a tie."
)
_COLUMNS = "place", "name", "points", "wins", "draws", "losses", "titles"


@dataclass
class Periods:
    core: Core
    players: PlayerStore
    all_time: Standings
    seasons: SeasonStore

    @open_to(a_player, a_host)
    def standings(self, caller: Caller, request: ask.Standings) -> replies.Standings | None:
        game, seasons = request.game and game_named(request.game).name, self.seasons.all()
        period = self._period(request, seasons)
        if game and period == Period() and not request.csv:
            return replace(self.all_time.page(game, request.after), seasons=seasons)
        renames, end = self.players.renames(), request.after + PAGE_ROWS

        def read(reader: Connection) -> replies.Standings:
            rows = tables.table(reader, renames, period, game or None)
            won = [each for _, each in reports.titles(reader, period.since, period.until)]
            caption = SEASON_RULE * period.is_season
            if period.is_season and period.until != inf and not game:
                names = " and ".join(tables.champions_of(rows))
                caption = f"★ {names} won this season." if names else "No one won this season."
            lines = [
                (place, row.name, row.points, row.wins, row.draws, row.losses, row.titles)
                for place, row in enumerate(rows if request.csv else (), 1)
            ]
            page, next = rows[request.after : end], end if end < len(rows) else None
            csv = csv_lines([_COLUMNS, *lines]) if request.csv else []
            return replies.Standings(page, next, seasons, won[:5], caption, csv)

        self.core.later.start(caller, partial(self.core.read_apart, read))
        return None

    @open_to(a_player)
    def tonight(self, caller: Caller, request: ask.Tonight) -> None:
        self.core.later.start(caller, partial(self.core.read_apart, self.reading_tonight()))

    def reading_tonight(self) -> Callable[[Connection], replies.Tonight]:
        period, renames = Period(self.core.clock.date() - TONIGHT_SECONDS), self.players.renames()
        return lambda reader: replies.Tonight(
            tables.table(reader, renames, period, None)[:MOST_PEOPLE_LISTED],
            [each for _, each in reports.titles(reader, period.since, inf)[:PAGE_ROWS]],
        )

    @open_to(a_host)
    def season(self, caller: Caller, request: ask.Season) -> replies.Done:
        seasons, date = self.seasons.all(), self.core.clock.date()
        self.seasons.close(date)
        if request.name is None:
            if not seasons or seasons[0].ended is not None:
                raise Refusal("not_allowed", "No season is running.")
            return replies.Done()
        if not 0 < len(name := clean(request.name)) <= LONGEST_SEASON_NAME:
            raise Refusal("bad_name", f"A season's name has 1 to {LONGEST_SEASON_NAME} characters.")
        if name_key(name) in (name_key(each.name) for each in seasons):
            raise Refusal(
                "name_taken", f"There has been a season called {name}. Choose another name."
            )
        if len(seasons) >= (most := self.core.limits.seasons):
            raise Refusal("server_full", f"A server keeps at most {most} seasons.")
        self.seasons.start(name, date)
        return replies.Done()

    @open_to(a_player)
    def player(self, caller: Caller, request: ask.Player) -> None:
        player, renames = player_named(self.players, request.name), self.players.renames()
        page = partial(tables.player_page, renames, self.seasons.all(), player, caller.player)
        self.core.later.start(caller, partial(self.core.read_apart, page))

    def _period(self, request: ask.Standings, seasons: list[replies.Season]) -> Period:
        date = self.core.clock.date()
        if request.season is not None:
            if season := next((each for each in seasons if each.id == request.season), None):
                return Period.of(season)
            raise Refusal("no_game", "There is no such season.")
        if request.period == "tonight":
            return Period(date - TONIGHT_SECONDS)
        if request.period == "week":
            today = datetime.fromtimestamp(date).replace(hour=0, minute=0, second=0, microsecond=0)
            return Period((today - timedelta(today.weekday())).timestamp())
        since, until = request.since, request.until
        return Period(-inf if since is None else since, inf if until is None else until)
