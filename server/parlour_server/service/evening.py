"""Requests about how the evening stands: its tournaments, and tonight's table."""

from dataclasses import dataclass

from msgspec import msgpack

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.replies import PAGE_ROWS
from parlour_server.results import tonight
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_tournaments import LiveTournaments
from parlour_server.runtime.outbox import Asker
from parlour_server.service.tournament_feed import TournamentFeed
from parlour_server.spreadsheet import csv_lines
from parlour_server.store.database import BEYOND_ANY_ID
from parlour_server.store.tonight import TonightStore
from parlour_server.store.tournaments import TournamentStore
from parlour_server.tournament import views
from parlour_server.tournament.record import Record


@dataclass
class Evening:
    live: LiveTournaments
    feed: TournamentFeed
    stored: TournamentStore
    tallies: TonightStore
    clock: Clock

    def tournament(self, asker: Asker, request: ask.Tournament) -> replies.Tournament:
        return self.feed.follow(asker.peer, self.live.find(request.id), request.after)

    def tournaments(self, asker: Asker, request: ask.Tournaments) -> replies.Tournaments:
        rows = self.stored.newest(
            BEYOND_ANY_ID if request.after is None else request.after, PAGE_ROWS + 1
        )
        page = _listings(rows[:PAGE_ROWS])
        return replies.Tournaments(page, page[-1].id if len(rows) > PAGE_ROWS else None)

    def csv(self, asker: Asker, request: ask.Csv) -> replies.Csv:
        return replies.Csv(csv_lines(views.csv_rows(self.feed.view(self.live.find(request.id)))))

    def tonight(self, asker: Asker, request: ask.Tonight) -> replies.Tonight:
        return self.so_far()

    def so_far(self) -> replies.Tonight:
        return replies.Tonight(tonight.table(self.tallies, self.clock.date()), self.champions())

    def champions(self, count: int = PAGE_ROWS) -> list[replies.Champion]:
        """Of tonight's last so many tournaments, the latest first."""
        ended = _listings(self.stored.ended_since(self.clock.date() - tonight.EVENING, count))
        return [replies.Champion(t.champion, t.id, t.game, t.format) for t in ended if t.champion]


def _listings(rows: list[tuple[int, bytes]]) -> list[replies.TournamentListing]:
    return [views.listing(id, msgpack.decode(row, type=Record)) for id, row in rows]
