"""Running the tournaments: their start and end, and handing the rest to each one's format.

Seating follows from how things stand, by a timer. So it also follows a restart, or a failed commit.
"""

from dataclasses import dataclass
from functools import partial

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.peer import Player
from parlour_server.core.timers import Wanted
from parlour_server.games import GAMES
from parlour_server.results.standings import Standings
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.membership import Membership
from parlour_server.rooms.model.change import Change
from parlour_server.tournaments.attendance import Attendance
from parlour_server.tournaments.formats.format import Format
from parlour_server.tournaments.formats.hunts import Hunts
from parlour_server.tournaments.formats.pairs import Pairs
from parlour_server.tournaments.formats.tables import TableRounds
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import entry, progress
from parlour_server.tournaments.model.record import Entrant, Tournament

SECONDS_OPEN = 12 * 60 * 60
SECONDS_BETWEEN_LOOKS = 60


@dataclass
class Runner:
    core: Core
    tournaments: LiveTournaments
    rooms: LiveRooms
    membership: Membership
    attendance: Attendance
    standings: Standings

    def __post_init__(self) -> None:
        parts = self.core, self.tournaments, self.rooms, self.membership
        # By the kind of game.
        self._formats = {
            "board": Pairs(*parts, self.attendance),
            "table": TableRounds(*parts),
            "race": Hunts(*parts),
        }
        self.timers = self.core.timers(self._wanted)
        for id in self.tournaments.by_id:
            self.timers.update(str(id))

    def tournament_changed(self, _: Tournament, tournament: Tournament) -> None:
        self.timers.update_after_commit(str(tournament.id))

    def came_or_went(self, _: object) -> None:
        for id in self.tournaments.by_id:
            self.timers.update_after_commit(str(id))

    def room_changed(self, change: Change) -> None:
        """A result, and the pairings that follow from it, are in the commit of the last move."""
        before, room = change.before, change.room
        for id, tournament in self.tournaments.by_id.items():
            is_own = before.record.tournament == id and before.running
            if is_own:
                self.format_of(tournament).room_changed(tournament, change)
            people = before.people() | room.people()
            if is_own or any(tournament.place_of(player) is not None for player in people):
                self.timers.update_after_commit(str(id))

    def format_of(self, tournament: Tournament) -> Format:
        return self._formats[GAMES[tournament.record.game].about.kind]

    def start(self, tournament: Tournament) -> Tournament:
        def rating(entrant: Entrant) -> float:
            return self.standings.rating_of(tournament.record.game, entrant.player)

        return self.tournaments.apply(entry.start(tournament, rating, self.core.chance))

    def withdraw(self, tournament: Tournament, place: int) -> Tournament:
        if tournament.record.status == "open":
            return self.tournaments.apply(entry.strike_off(tournament, place))
        self._move_on(progress.withdraw(tournament, place))
        self.format_of(tournament).take_out(tournament, place)
        return self.tournaments.find(tournament.id)

    def penalise(self, action: str, player: Player) -> None:
        """A banned player is withdrawn before their game ends, or that game could win it."""
        if action != "ban":
            return
        live = self.tournaments.by_id.values()
        places = {t.id: place for t in live if (place := t.place_of(player.id)) is not None}
        for id, place in places.items():
            is_open = (tournament := self.tournaments.find(id)).record.status == "open"
            take_out = entry.strike_off if is_open else progress.withdraw
            self.tournaments.apply(take_out(tournament, place))
        self.membership.remove(player)
        for id in places:
            if (left := self.tournaments.by_id.get(id)) and left.record.status == "playing":
                self._move_on(left)

    def check_not_entered(self, player: Player) -> None:
        for id, tournament in self.tournaments.by_id.items():
            if tournament.place_of(player.id) is not None:
                raise Refusal(
                    "not_allowed", f"{player.name} is in tournament {id}. Wait for its end."
                )

    def end_for_host(self, request: ask.Moderate) -> str:
        if request.id is None:
            raise Refusal("bad_message", "To end a tournament, give its `id`.")
        if (tournament := self.tournaments.find(request.id)).record.status == "over":
            raise Refusal("not_allowed", "That tournament is over already.")
        self.call_off(tournament, "The host ended the tournament.")
        return f"tournament {request.id}"

    def call_off(self, tournament: Tournament, why: str) -> Tournament:
        """The games that are being played have no result."""
        ended = self.tournaments.apply(progress.call_off(tournament, why))
        for room in self.format_of(tournament).rooms_of(tournament):
            self.membership.close(room, why)
        return ended

    def _move_on(self, tournament: Tournament) -> None:
        self.tournaments.apply(progress.move_on(tournament, self.core.chance))

    def _wanted(self, id: str) -> Wanted:
        tournament = self.tournaments.by_id.get(int(id))
        if tournament is None:
            return {}
        if tournament.record.status == "open":
            return self._before_the_start(tournament)
        timers = self.format_of(tournament).wanted(tournament)
        return {**timers, **self.attendance.holds(tournament)}

    def _before_the_start(self, tournament: Tournament) -> Wanted:
        record = tournament.record
        wait = max(0, (record.starts_at or 0) - self.core.clock.date())
        lapse = partial(self.call_off, tournament, "It was not started in twelve hours.")
        if record.starts_at is None or len(record.entrants) < entry.FEWEST_ENTRANTS:
            return {"lapse": (wait + SECONDS_OPEN, lapse)}
        # By the date, which unlike a timer goes on while the machine sleeps.
        if wait > SECONDS_BETWEEN_LOOKS:
            return {("look", wait // SECONDS_BETWEEN_LOOKS): (SECONDS_BETWEEN_LOOKS, lambda: None)}
        return {"start": (wait, partial(self.start, tournament))}
