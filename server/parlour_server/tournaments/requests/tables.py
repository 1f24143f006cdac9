"""How the tournaments stand."""

from dataclasses import dataclass
from math import inf

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.replies import PAGE_ROWS
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.core.storage.database import BEYOND_ANY_ID
from parlour_server.results.requests.periods import TONIGHT_SECONDS
from parlour_server.rooms.model.room import Room
from parlour_server.spreadsheet import csv_lines
from parlour_server.tournaments.feed import TournamentFeed
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import views
from parlour_server.tournaments.store.tournaments import TournamentStore


@dataclass
class Tables:
    core: Core
    live: LiveTournaments
    feed: TournamentFeed
    stored: TournamentStore

    @open_to(a_player)
    def tournament(self, caller: Caller, request: ask.Tournament) -> replies.Tournament:
        return self.feed.follow(caller.peer, self.live.find(request.id), request.after)

    @open_to(a_player)
    def tournaments(self, caller: Caller, request: ask.Tournaments) -> replies.Tournaments:
        rows = self.stored.newest(
            BEYOND_ANY_ID if request.after is None else request.after, PAGE_ROWS + 1
        )
        page = [views.listing(id, self.live.read(row)) for id, row in rows[:PAGE_ROWS]]
        return replies.Tournaments(page, page[-1].id if len(rows) > PAGE_ROWS else None)

    @open_to(a_player)
    def csv(self, caller: Caller, request: ask.Csv) -> replies.Csv:
        return replies.Csv(csv_lines(views.csv_rows(self.feed.view(self.live.find(request.id)))))

    def under_way(self) -> list[replies.TournamentListing]:
        return [views.listing(id, each.record) for id, each in self.live.by_id.items()]

    def rank_of(self, room: Room) -> float:
        """Of the best player in it, so that the big screen shows the leaders."""
        if (tournament := self.live.by_id.get(room.record.tournament or 0)) is None:
            return inf
        names = {sitter.name for sitter in room.record.seats if sitter}
        rows = enumerate(self.feed.table(tournament))
        return next((place for place, row in rows if row.name in names), inf)

    def for_the_big_screen(self) -> replies.Tournament | None:
        """The largest that is being played, or else open; failing that, the last that was won."""
        # The last that was won tonight stays until the next has two entrants.
        ended = self.stored.ended_since(self.core.clock.date() - TONIGHT_SECONDS, 1)
        won = [id for id, record in ended if self.live.read(record).champion is not None]
        live = [t for t in self.live.by_id.values() if len(t.record.entrants) > 1 or not won]
        shown = max(
            live, key=lambda t: (t.record.status == "playing", len(t.record.entrants)), default=None
        )
        if shown is None and won:
            shown = self.live.find(won[0])
        return self.feed.view(shown) if shown else None
