"""Handing each champion's title to the seasons."""

from dataclasses import dataclass

from parlour_protocol.replies import Champion
from parlour_server.core.clock import Clock
from parlour_server.results.store.seasons import SeasonStore
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model.record import Record, Tournament
from parlour_server.tournaments.store.tournaments import TournamentStore


@dataclass
class Titles:
    seasons: SeasonStore
    clock: Clock

    def changed(self, before: Tournament, tournament: Tournament) -> None:
        if before.record.status != "over":
            self._award(tournament.id, tournament.record, self.clock.date())

    def fill(self, store: TournamentStore, live: LiveTournaments) -> None:
        for id, stored, ended in store.without_titles():
            self._award(id, live.read(stored), ended)

    def _award(self, id: int, record: Record, date: float) -> None:
        if record.champion is not None:
            winner = record.entrants[record.champion]
            won = Champion(winner.name, id, record.game, record.format)
            self.seasons.add_title(winner.player, won, date)
