"""Tournaments of games between two: a round robin, a knockout, or a timed one."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from parlour_server.core.timers import Wanted
from parlour_server.rooms.model import play
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.room import Room
from parlour_server.tournaments.attendance import Attendance, WantedTimers
from parlour_server.tournaments.formats.format import Format
from parlour_server.tournaments.model import progress, timed
from parlour_server.tournaments.model.record import Pairing, Tournament

SECONDS_BEFORE_A_REPEAT = 10  # Two who have just met wait so long for someone else to be free.
SECONDS_BETWEEN_SAVES = 5  # Of the clock. A killed server gives back at most so much.


@dataclass
class Pairs(Format):
    attendance: Attendance

    def __post_init__(self) -> None:
        self._pausing: frozenset[tuple[int, int]] = frozenset()  # Tournaments, and their games.

    def wanted(self, tournament: Tournament) -> Wanted:
        free, absent = self._free_and_absent(tournament)
        timers: WantedTimers = {**self.attendance.wanted(tournament, absent)}
        for game in sorted(game for game in self._pausing if game[0] == tournament.id):
            timers[game] = self.pause, partial(self._end_pause, tournament, game)
        if tournament.record.paused:
            return timers
        # The keys change with each game, or the next seating would wait as a retry does.
        begun = sum(p.score is not None or p.room is not None for p in tournament.pairings)
        if numbers := progress.games_to_begin(tournament, free):
            timers["begin", begun] = 0, partial(self._begin, tournament, numbers)
        elif tournament.record.format == "timed" and not timed.has_rung(tournament):
            timers |= self._pairing(tournament, free, absent, begun)
        if tournament.record.format == "timed":
            timers |= self._bell(tournament)
        return timers

    def room_changed(self, tournament: Tournament, change: Change) -> None:
        record, pairings = change.room.record, enumerate(tournament.pairings)
        if change.room.is_tournament_game:
            return
        if (number := next((n for n, p in pairings if p.room == record.code), None)) is None:
            return
        if self.pause:
            pausing = {game for game in self._pausing if game[0] in self.tournaments.by_id}
            self.core.transaction.assign(
                self, _pausing=frozenset({*pausing, (tournament.id, number)})
            )
        if record.outcome is None:  # A host has closed the room, so the game is begun again.
            self.tournaments.apply(tournament.with_pairing(number, room=None))
            return
        score = float(0 in record.outcome.winners) if record.outcome.winners else 0.5
        pairing = tournament.pairings[number]
        if tournament.record.format == "timed" and record.outcome.reason in ("time", "left"):
            loser = 1 - record.outcome.winners[0]
            if loser in change.results[-1].unmoved:  # Or they would be free points for everyone.
                tournament = tournament.with_entrant((pairing.x, pairing.o)[loser], paused=True)
        self._move_on(progress.settle(tournament, number, score, record.result))

    def take_out(self, tournament: Tournament, place: int) -> None:
        for pairing in tournament.unplayed().values():
            room = self.rooms.by_code.get(pairing.room or "")
            if room and place in (pairing.x, pairing.o):
                self.rooms.apply(play.concede(Change(room), int(place == pairing.o), "resigned"))

    def finish_room(self, room: Room) -> None:
        self.membership.close(room, "The tournament has been ended, so this game has no result.")

    def _move_on(self, tournament: Tournament) -> None:
        self.tournaments.apply(progress.move_on(tournament, self.core.chance))

    def _free_and_absent(self, tournament: Tournament) -> tuple[list[int], list[int]]:
        """Those who are free for a game, and those who are away or playing something else."""
        pairings = tournament.pairings
        engaged = [p for p in pairings if p.room in self.rooms.by_code]
        engaged += [pairings[number] for id, number in self._pausing if id == tournament.id]
        busy = {place for pairing in engaged for place in (pairing.x, pairing.o)}
        free, absent = list[int](), list[int]()
        for place, entrant in enumerate(tournament.record.entrants):
            if entrant.player is not None and entrant.player not in self.core.online.peers:
                absent.append(place)
            elif place not in busy:
                (free if self.is_available(entrant.player) else absent).append(place)
        return free, absent

    def _end_pause(self, tournament: Tournament, game: tuple[int, int]) -> None:
        self.core.transaction.assign(self, _pausing=self._pausing - {game})
        self.tournaments.apply(tournament)

    def _pairing(
        self, tournament: Tournament, free: list[int], absent: list[int], begun: int
    ) -> WantedTimers:
        entrants = enumerate(tournament.record.entrants)
        willing = {place for place, each in entrants if not (each.paused or each.withdrawn)}
        if len(ready := sorted(willing.intersection(free))) < 2:
            return {}
        ready = sorted(set(ready) - progress.awaited(tournament))
        no_one_else = willing.difference(absent) == set(ready)
        if pairings := timed.pair(tournament, ready, may_repeat=no_one_else):
            return {("pair", begun): (0, partial(self._add, tournament, pairings))}
        repeats = timed.pair(tournament, ready, may_repeat=True)
        again = SECONDS_BEFORE_A_REPEAT, partial(self._add, tournament, repeats)
        return {("repeat", begun, tuple(ready)): again} if repeats else {}

    def _bell(self, tournament: Tournament) -> WantedTimers:
        # Any change brings its clock up to date, so the time can be up before the timer runs.
        if timed.has_rung(tournament):
            return {} if tournament.unplayed() else {"end": (0, partial(self._move_on, tournament))}
        record = tournament.record
        left = record.seconds - tournament.elapsed(self.core.clock.now())
        if left > SECONDS_BETWEEN_SAVES:
            return {
                ("save", record.used): (SECONDS_BETWEEN_SAVES, partial(self._move_on, tournament))
            }
        rung = tournament.with_record(used=record.seconds)
        return {("bell", record.seconds): (left, partial(self._move_on, rung))}

    def _add(self, tournament: Tournament, pairings: list[Pairing]) -> None:
        first, longer = len(tournament.pairings), (*tournament.pairings, *pairings)
        self._begin(replace(tournament, pairings=longer), list(range(first, len(longer))))

    def _begin(self, tournament: Tournament, numbers: list[int]) -> None:
        for number in numbers:
            pairing = tournament.pairings[number]
            self.rooms.apply(change := self.new_room(tournament, [pairing.x, pairing.o]))
            tournament = replace(tournament, called=tournament.called - {pairing.x, pairing.o})
            tournament = tournament.with_pairing(number, room=change.room.code)
        self.tournaments.apply(tournament)
