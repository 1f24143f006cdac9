"""An event of rounds at tables. Each table plays at its own pace, and stacks are copied from it."""

from functools import partial
from typing import Any

from parlour_protocol.replies import Left
from parlour_server.core.peer import Player
from parlour_server.core.timers import Wanted
from parlour_server.games import GAMES
from parlour_server.games.interface import Purse, Table
from parlour_server.rooms.model import leaving, seating
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.room import Room
from parlour_server.tournaments.formats.format import Format, options_of, seat_of, sitter_of
from parlour_server.tournaments.model import rounds
from parlour_server.tournaments.model.record import Tournament

SECONDS_WITH_NO_ONE = 2 * 60  # After so long with rounds left and no one playing, it ends.


class TableRounds(Format):
    def wanted(self, tournament: Tournament) -> Wanted:
        record, rooms = tournament.record, self.rooms_of(tournament)
        if short := [room for room in rooms if _has_to_extend(room, record.rounds, record.clock)]:
            return {
                ("extend", record.rounds, record.clock): (
                    0,
                    partial(self._extend, tournament, short),
                )
            }
        if record.paused:
            return {}
        if places := [p for p in self.unseated(tournament) if self._can_play(tournament, p)]:
            return {("seat", tuple(places)): (0, partial(self._seat, tournament, places))}
        if any(room.to_act() for room in rooms):
            return {}
        may_come = any(
            not (each.withdrawn or each.room) and self._can_play(tournament, place)
            for place, each in enumerate(record.entrants)
        )
        seconds = SECONDS_WITH_NO_ONE if may_come else self.pause
        return {("end", seconds): (seconds, partial(self.finish, tournament))}

    def room_changed(self, tournament: Tournament, change: Change) -> None:
        room, table, before = change.room, _table(tournament), tournament
        state = room.log.state
        for place, entrant in enumerate(tournament.record.entrants):
            if entrant.room != room.code:
                continue
            seat, player = seat_of(entrant, room), entrant.player
            purse = (
                room.record.purses.get(player or -1) if seat is None else table.purse(state, seat)
            )
            riding = 0 if seat is None else table.riding(state, seat)
            has_got_up = player in change.before.people() - room.people() and room.is_in_rounds
            tournament = tournament.with_entrant(
                place,
                stack=purse.balance + riding if purse else entrant.stack,
                round=max(entrant.round, table.rounds_played(state)),
                room=None if seat is None else room.code,
                paused=entrant.paused or (has_got_up and player in self.core.online.peers),
                has_played=entrant.has_played or player is None or change.is_move_of(player),
            )
        tournament = tournament.with_record(round=self._round(tournament, room))
        if tournament != before:
            self.tournaments.apply(tournament)

    def take_out(self, tournament: Tournament, place: int) -> None:
        entrant = tournament.record.entrants[place]
        if (room := self.rooms.by_code.get(entrant.room or "")) is None:
            return
        if entrant.player is None:
            own = [seat for seat in room.ai_seats() if room.sitter(seat).name == entrant.name]
            self.rooms.apply(leaving.stand_up(Change(room), own))
        elif entrant.player in room.people():
            self.rooms.apply(leaving.leave(room, entrant.player))
            self.core.online.tell(entrant.player, Left(why="You have left the event's table."))

    def finish_room(self, room: Room) -> None:
        self.rooms.apply(Change(room).finish())

    def _round(self, tournament: Tournament, changed: Room) -> int:
        """That of the slowest table which can still play, or else of the furthest."""
        table, rooms = _table(tournament), self.rooms_of(tournament)
        playing = [table.rounds_played(room.log.state) for room in rooms if room.to_act()]
        furthest = max(table.rounds_played(room.log.state) for room in [changed, *rooms])
        return max(tournament.record.round, min(playing, default=furthest))

    def _can_play(self, tournament: Tournament, place: int) -> bool:
        record, entrant = tournament.record, tournament.record.entrants[place]
        has_money = rounds.stack_at(record, entrant, record.round) >= _table(tournament).minimum
        return has_money and max(entrant.round, record.round) < record.rounds

    def _seat(self, tournament: Tournament, places: list[int]) -> None:
        entrants, table = tournament.record.entrants, _table(tournament)
        for entrant in (entrants[place] for place in places):
            if entrant.player is not None:
                self.membership.call_away(Player(entrant.player, entrant.name))
        rest = [place for place in places if not self._join_a_table(tournament.id, place)]
        for group in rounds.spread(rest, table.about.seats[1]):
            record = (tournament := self.tournaments.find(tournament.id)).record
            played = max(record.round, *(entrants[place].round for place in group))
            empty = table.start(options_of(tournament), table.about.seats[1], self.core.chance)
            change = self.new_room(tournament, [], table.with_rounds(empty, record.rounds, played))
            self._sit(tournament, change, list(group), played)

    def _join_a_table(self, id: int, place: int) -> bool:
        """The emptiest, of those that will play no round which they have had already."""
        tournament = self.tournaments.find(id)
        table, first = _table(tournament), tournament.record.entrants[place].round
        for room in sorted(self.rooms_of(tournament), key=lambda r: -r.record.seats.count(None)):
            missed = table.rounds_played(room.log.state) + table.is_mid_round(room.log.state)
            is_open = None in room.record.seats and room.to_act()
            if is_open and first <= missed < tournament.record.rounds:
                self._sit(tournament, Change(room), [place], missed)
                return True
        return False

    def _sit(self, tournament: Tournament, change: Change, places: list[int], missed: int) -> None:
        for place in places:
            stack = rounds.stack_at(tournament.record, tournament.record.entrants[place], missed)
            seating.seat_with_purse(change, sitter_of(tournament, place), Purse(stack, stake=stack))
            tournament = tournament.with_entrant(
                place, room=change.room.code, stack=stack, round=missed
            )
        self.tournaments.apply(tournament)
        self.rooms.apply(change)

    def _extend(self, tournament: Tournament, rooms: list[Room]) -> None:
        for room in rooms:
            seat = next(seat for seat, sitter in enumerate(room.record.seats) if sitter)
            change = Change(room).record(clock=tournament.record.clock)
            self.rooms.apply(change.step("extend", seat, tournament.record.rounds))


def _table(tournament: Tournament) -> Table[Any, Any, Any, Any]:
    table = GAMES[tournament.record.game]
    assert isinstance(table, Table)
    return table


def _has_to_extend(room: Room, last: int, clock: float) -> bool:
    assert isinstance(room.game, Table)
    return (
        room.record.clock != clock or room.game.with_rounds(room.log.state, last) != room.log.state
    )
