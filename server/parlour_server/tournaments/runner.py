"""Running the tournaments: seating each game, and taking its result.

Seating follows from how things stand, by a timer. So it also follows a restart, or a failed commit.
"""

from dataclasses import dataclass
from functools import partial

from msgspec import convert
from msgspec.structs import replace

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.peer import Player
from parlour_server.core.timers import Wanted
from parlour_server.games import GAMES
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.membership import Membership
from parlour_server.rooms.model import play
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.record import Sitter
from parlour_server.tournaments.attendance import Attendance
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import entry, progress
from parlour_server.tournaments.model.record import Tournament

SECONDS_OPEN = 12 * 60 * 60
PAUSE_IN_PACES = 8  # About five seconds, at the usual pace.
LONGEST_PAUSE = 10


@dataclass
class Runner:
    core: Core
    tournaments: LiveTournaments
    rooms: LiveRooms
    membership: Membership
    attendance: Attendance

    def __post_init__(self) -> None:
        self._pause = min(PAUSE_IN_PACES * self.core.settings.pace, LONGEST_PAUSE)
        self._pausing: frozenset[tuple[int, int]] = frozenset()  # Tournaments, and their games.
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
            if before.record.tournament == id and before.running and not room.is_tournament_game:
                self._game_ended(tournament, change)
            elif any(
                tournament.place_of(player) is not None
                for player in before.people() | room.people()
            ):
                self.timers.update_after_commit(str(id))

    def withdraw(self, tournament: Tournament, place: int) -> Tournament:
        if tournament.record.status == "open":
            return self.tournaments.apply(entry.strike_off(tournament, place))
        self._move_on(progress.withdraw(tournament, place))
        for pairing in tournament.unplayed().values():
            room = self.rooms.by_code.get(pairing.room or "")
            if room and place in (pairing.x, pairing.o):
                self.rooms.apply(play.concede(Change(room), int(place == pairing.o), "resigned"))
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
        for pairing in tournament.pairings:
            if room := self.rooms.by_code.get(pairing.room or ""):
                self.membership.close(room, why)
        return ended

    def _game_ended(self, tournament: Tournament, change: Change) -> None:
        record, pairings = change.room.record, enumerate(tournament.pairings)
        number = next((number for number, p in pairings if p.room == record.code), None)
        if number is None:
            return
        if self._pause:
            self.core.transaction.assign(self, _pausing=self._pausing | {(tournament.id, number)})
        if record.outcome is None:  # A host has closed the room, so the game is begun again.
            self.tournaments.apply(tournament.with_pairing(number, room=None))
            return
        score = float(0 in record.outcome.winners) if record.outcome.winners else 0.5
        self._move_on(progress.settle(tournament, number, score, record.result))

    def _move_on(self, tournament: Tournament) -> None:
        self.tournaments.apply(progress.move_on(tournament, self.core.chance))

    def _wanted(self, id: str) -> Wanted:
        tournament = self.tournaments.by_id.get(int(id))
        if tournament is None:
            return self._pauses(int(id))
        if tournament.record.status == "open":
            lapse = partial(self.call_off, tournament, "It was not started in twelve hours.")
            return {"lapse": (SECONDS_OPEN, lapse)}
        free, absent = self._free_and_absent(tournament)
        timers = {**self._pauses(tournament.id), **self.attendance.wanted(tournament, absent)}
        if numbers := progress.games_to_begin(tournament, free):
            # The key changes with each game, or the next seating would wait as a retry does.
            begun = sum(p.score is not None or p.room is not None for p in tournament.pairings)
            timers["begin", begun] = 0, partial(self._begin, tournament, numbers)
        return timers

    def _free_and_absent(self, tournament: Tournament) -> tuple[list[int], list[int]]:
        """Those who are free for a game, and those who are away or playing something else."""
        pairings = tournament.pairings
        engaged = [p for p in pairings if p.room in self.rooms.by_code]
        engaged += [pairings[number] for id, number in self._pausing if id == tournament.id]
        busy = {place for pairing in engaged for place in (pairing.x, pairing.o)}
        free, absent = list[int](), list[int]()
        for place, entrant in enumerate(tournament.record.entrants):
            player = entrant.player
            if player is not None and player not in self.core.online.peers:
                absent.append(place)
            elif place not in busy:
                is_elsewhere = player is not None and self.membership.is_held(player)
                (absent if is_elsewhere else free).append(place)
        return free, absent

    def _pauses(self, id: int) -> Wanted:
        def go_on(game: tuple[int, int]) -> None:
            self.core.transaction.assign(self, _pausing=self._pausing - {game})
            self.timers.update_after_commit(str(id))

        return {
            game: (self._pause, partial(go_on, game)) for game in self._pausing if game[0] == id
        }

    def _begin(self, tournament: Tournament, numbers: list[int]) -> None:
        record, game = tournament.record, GAMES[tournament.record.game]
        options = convert(record.options, game.options_type)
        for number in numbers:
            pairing = tournament.pairings[number]
            entrants = record.entrants[pairing.x], record.entrants[pairing.o]
            sitters = [Sitter(each.name, each.player, each.level) for each in entrants]
            change = self.membership.bring_together(
                game, options, sitters, clock=record.clock, tournament=tournament.id
            )
            self.rooms.apply(change)
            tournament = replace(tournament, called=tournament.called - {pairing.x, pairing.o})
            tournament = tournament.with_pairing(number, room=change.room.code)
        self.tournaments.apply(tournament)
