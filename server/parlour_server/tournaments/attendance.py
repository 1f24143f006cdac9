"""Waiting for a tournament's absent entrants, and holding it while the network is down."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from parlour_protocol.replies import Notice
from parlour_server.core.core import Core
from parlour_server.core.peer import Player
from parlour_server.core.timers import Wanted
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.membership import Membership
from parlour_server.rooms.model import play
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.room import Room
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import absence, progress
from parlour_server.tournaments.model.record import Tournament

SECONDS_ABSENT = 2 * 60
SECONDS_APART = 30  # Links that drop within this time have dropped together.
WAITED_FOR = "Your tournament game is waiting. Finish or leave this game within two minutes."
FORFEITED = "You were absent for two minutes, and have forfeited a game of the tournament."
WITHDRAWN = "You were absent again, and have been withdrawn from the tournament."

WantedTimers = dict[Hashable, tuple[float, Callable[[], object]]]


@dataclass
class Attendance:
    core: Core
    tournaments: LiveTournaments
    rooms: LiveRooms
    membership: Membership
    _dropped_at: dict[int, float] = field(default_factory=dict)  # By player.
    # By tournament and place: the date at which someone who is absent will forfeit.
    forfeits_at: dict[int, dict[int, float]] = field(default_factory=dict)

    def hold_after_restart(self) -> None:
        for tournament in self.tournaments.by_id.values():
            self._hold(tournament, set(_people(tournament)))

    def came_or_went(self, player: Player) -> None:
        now = self.core.clock.now()
        recent = {p: at for p, at in self._dropped_at.items() if at > now - SECONDS_APART}
        self._dropped_at = {p: at for p, at in recent.items() if p != player.id}
        if player.id in self.core.online.peers or not self.tournaments.by_id:
            return
        self._dropped_at[player.id] = now
        # Those who are not in it count too, since a final has only two.
        is_everywhere = absence.is_outage(self._dropped_at, self.core.online.peers)
        for tournament in self.tournaments.by_id.values():
            people = _people(tournament)
            gone = {place for place, each in people.items() if each in self._dropped_at}
            here = [each for each in people.values() if each in self.core.online.peers]
            if is_everywhere or tournament.held_for or absence.is_outage(gone, here):
                self._hold(tournament, gone)

    def resume(self, tournament: Tournament) -> Tournament:
        self._dropped_at = {}  # They are not to count towards another outage.
        return self.tournaments.apply(replace(tournament, held_for=frozenset()))

    def holds(self, tournament: Tournament) -> Wanted:
        """Its rooms' clocks stand still during an outage or a pause."""
        timers = self._end_of_hold(tournament) if tournament.held_for else {}
        notice = absence.why_held(tournament)
        for room in filter(None, map(self.rooms.by_code.get, tournament.rooms())):
            if room.hold != notice:
                timers["hold", room.code, notice] = 0, partial(self._set_hold, room, notice)
        return timers

    def wanted(self, tournament: Tournament, absent: list[int]) -> Wanted:
        timers: WantedTimers = {}
        dates = self.forfeits_at.pop(tournament.id, {})
        if back := tournament.overdue.difference(absent):
            in_time = replace(tournament, overdue=tournament.overdue - back)
            timers["back", back] = 0, partial(self.tournaments.apply, in_time)
        # With no one connected, no one is kept waiting.
        elif absent and self.core.online.peers and not absence.why_held(tournament):
            timers |= self._absences(tournament, absent)
            due = self.core.clock.date() + SECONDS_ABSENT
            awaited = progress.awaited(tournament).intersection(absent)
            self.forfeits_at[tournament.id] = {place: dates.get(place, due) for place in awaited}
        return timers

    def _hold(self, tournament: Tournament, gone: set[int]) -> None:
        if gone - tournament.held_for and tournament.record.status == "playing":
            held_for = tournament.held_for | gone
            self.tournaments.apply(replace(tournament, held_for=held_for, overdue=frozenset()))

    def _end_of_hold(self, tournament: Tournament) -> WantedTimers:
        """When all are back, or two minutes after half of them are."""
        people = [p for place, p in _people(tournament).items() if place in tournament.held_for]
        missing = sum(p not in self.core.online.peers for p in people)
        is_drop_in = tournament.record.is_drop_in  # There, people do go home without a word.
        if 2 * missing <= len(people):
            seconds = (SECONDS_APART if is_drop_in else SECONDS_ABSENT) if missing else 0
        elif is_drop_in and self.core.online.peers:
            seconds = SECONDS_ABSENT
        else:
            return {}
        return {("resume", seconds): (seconds, partial(self.resume, tournament))}

    def _set_hold(self, room: Room, notice: str | None) -> None:
        """The turn begins anew, since its clock ran on until the outage was noticed."""
        self.rooms.apply(Change(room).update(hold=notice, clocks={}))

    def _absences(self, tournament: Tournament, absent: list[int]) -> WantedTimers:
        timers: WantedTimers = {}
        entrants = tournament.record.entrants
        for place in progress.awaited(tournament).intersection(absent) - tournament.overdue:
            overdue = partial(self._note_overdue, tournament, place)
            timers["absent", place, entrants[place].absences] = SECONDS_ABSENT, overdue
            if entrants[place].player in self.core.online.peers and place not in tournament.called:
                timers["call", place] = 0, partial(self._call, tournament, place)
        if (number := absence.game_to_forfeit(tournament, absent)) is not None:
            timers["forfeit", number] = 0, partial(self._forfeit, tournament, number)
        return timers

    def _note_overdue(self, tournament: Tournament, place: int) -> None:
        self.tournaments.apply(replace(tournament, overdue=tournament.overdue | {place}))

    def _call(self, tournament: Tournament, place: int) -> None:
        self.tournaments.apply(replace(tournament, called=tournament.called | {place}))
        self.core.online.tell(tournament.record.entrants[place].player or 0, Notice(WAITED_FOR))

    def _forfeit(self, tournament: Tournament, number: int) -> None:
        pairing = tournament.pairings[number]
        absent = tournament.overdue & {pairing.x, pairing.o}
        tournament = absence.forfeit(tournament, number, absent)
        self.tournaments.apply(progress.move_on(tournament, self.core.chance))
        if (room := self.rooms.by_code.get(pairing.room or "")) and len(absent) == 2:
            self.membership.close(room, "Both players were absent, so the game has no result.")
        elif room:
            self.rooms.apply(play.concede(Change(room), int(pairing.o in absent), "left"))
        for entrant in (tournament.record.entrants[place] for place in sorted(absent)):
            notice = Notice(WITHDRAWN if entrant.withdrawn else FORFEITED)
            self.core.online.tell(entrant.player or 0, notice)
        for place in {pairing.x, pairing.o} - absent if room is None else ():
            entrants = tournament.record.entrants
            text = f"{entrants[pairing.opponent_of(place)].name} did not come: you win by forfeit."
            self.core.online.tell(entrants[place].player or 0, Notice(text))


def _people(tournament: Tournament) -> dict[int, int]:
    """By place, the players who are still in it; where they can come and go, those with a seat."""
    entrants, places = tournament.record.entrants, progress.still_in(tournament)
    if tournament.record.is_drop_in:
        places = progress.awaited(tournament) | {p for p in places if entrants[p].room}
    players = {place: entrants[place].player for place in places}
    return {place: player for place, player in players.items() if player is not None}
