"""What a finished tournament adds to the season, besides its games."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour_protocol.replies import Champion
from parlour_server.core.clock import Clock
from parlour_server.results.model.scores import Score
from parlour_server.results.store.results import ResultStore
from parlour_server.results.store.seasons import SeasonStore
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model.record import Entrant, Record, Tournament
from parlour_server.tournaments.model.table import table
from parlour_server.tournaments.store.tournaments import TournamentStore


@dataclass
class Titles:
    seasons: SeasonStore
    results: ResultStore
    clock: Clock

    def changed(self, before: Tournament, tournament: Tournament) -> None:
        if before.record.status != "over":
            played = [tournament.record.entrants[place] for place in tournament.have_played()]
            self._award(tournament.id, tournament.record, self.clock.date(), played)
            if tournament.record.format == "rounds" and tournament.record.champion is not None:
                self.results.add_scores(_as_one_game(tournament, self.clock.date()))

    def fill(self, store: TournamentStore, live: LiveTournaments) -> None:
        for id, stored, ended in store.without_titles():
            self._award(id, record := live.read(stored), ended, record.entrants)

    def _award(self, id: int, record: Record, date: float, played: Sequence[Entrant]) -> None:
        if record.champion is not None:
            winner = record.entrants[record.champion]
            won = Champion(winner.name, id, record.game, record.format)
            with_people = sum(each.player is not None for each in played) > 1
            self.seasons.add_title(winner.player, won, date, with_people)


def _as_one_game(tournament: Tournament, date: float) -> list[Score]:
    """Won by those in the top half. It is in no game's own standings, and has no result's id."""
    record = tournament.record
    people = {each.name: each.player for each in record.entrants if each.player and each.has_played}
    names = [row.name for row in table(tournament) if row.name in people]
    blank = Score(
        date, -tournament.id, 0, record.game, 0, 0, 0, 0, len(names) > 1, None, False, None
    )
    return [
        blank._replace(player=people[name], halves=2 * (place < len(names) / 2))
        for place, name in enumerate(names)
    ]
