"""An event of rounds in which everyone hunts one secret. All its rooms begin and end together."""

from functools import partial
from typing import Any

from parlour_server.core.timers import Wanted
from parlour_server.games import GAMES
from parlour_server.games.interface import Hunt
from parlour_server.rooms.model import play
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.room import Room
from parlour_server.tournaments.formats.format import Format, options_of, seat_of
from parlour_server.tournaments.formats.tables import SECONDS_WITH_NO_ONE
from parlour_server.tournaments.model import rounds
from parlour_server.tournaments.model.record import Tournament


class Hunts(Format):
    def wanted(self, tournament: Tournament) -> Wanted:
        record = tournament.record
        if record.round_began is not None:
            is_done = not any(room.to_act() for room in self.rooms_of(tournament))
            return (
                {("reveal", record.round): (0, partial(self._reveal, tournament))}
                if is_done
                else {}
            )
        if record.paused or tournament.held_for:
            return {}
        if record.round < record.rounds and (places := list(self.unseated(tournament))):
            pause = self.pause if record.round else 0
            return {("begin", record.round): (pause, partial(self._begin, tournament, places))}
        seconds = SECONDS_WITH_NO_ONE if record.round < record.rounds else 0
        return {("end", seconds): (seconds, partial(self.finish, tournament))}

    def room_changed(self, tournament: Tournament, change: Change) -> None:
        """Each is scored at the moment when they finish, for the sake of their time."""
        hunt, room, record, before = _hunt(tournament), change.room, tournament.record, tournament
        taken = tournament.elapsed(self.core.clock.now()) - (record.round_began or 0)
        for place, entrant in enumerate(record.entrants):
            if entrant.room != room.code:
                continue
            seat, player, fields = seat_of(entrant, change.before), entrant.player, dict[str, Any]()
            assert seat is not None
            if player is None or change.is_move_of(player):
                fields["has_played"] = True
            if entrant.round <= record.round and not hunt.in_play(room.log.state, seat):
                fields["round"] = record.round + 1
                if points := hunt.points(room.log.state, seat):
                    fields |= {"stack": entrant.stack + points, "found": entrant.found + 1}
                    fields["seconds"] = entrant.seconds + taken
            if not room.is_tournament_game:
                fields["room"] = None
            tournament = tournament.with_entrant(place, **fields)
        if tournament != before:
            self.tournaments.apply(tournament)

    def take_out(self, tournament: Tournament, place: int) -> None:
        entrant = tournament.record.entrants[place]
        room = self.rooms.by_code.get(entrant.room or "")
        if room and (seat := seat_of(entrant, room)) is not None and seat in room.to_act():
            self.rooms.apply(play.concede(Change(room), seat, "resigned"))

    def finish_room(self, room: Room) -> None:
        self.rooms.apply(Change(room).finish())

    def _begin(self, tournament: Tournament, places: list[int]) -> None:
        hunt = _hunt(tournament)
        groups = rounds.spread(places, hunt.about.seats[1])
        starts = hunt.together(options_of(tournament), list(map(len, groups)), self.core.chance)
        for group, start in zip(groups, starts, strict=True):
            self.rooms.apply(change := self.new_room(tournament, list(group), start))
            for place in group:
                tournament = tournament.with_entrant(
                    place, room=change.room.code, round=tournament.record.round
                )
        began = tournament.elapsed(self.core.clock.now())
        self.tournaments.apply(tournament.with_record(round_began=began))

    def _reveal(self, tournament: Tournament) -> None:
        for room in self.rooms_of(tournament):
            self.finish_room(room)
        record = (tournament := self.tournaments.find(tournament.id)).record
        self.tournaments.apply(tournament.with_record(round=record.round + 1, round_began=None))


def _hunt(tournament: Tournament) -> Hunt[Any, Any, Any, Any]:
    hunt = GAMES[tournament.record.game]
    assert isinstance(hunt, Hunt)
    return hunt
