"""A room before and after, with what happened between. Nothing takes effect until it is applied."""

from collections.abc import Mapping
from typing import Any, Self, TypeVar

from msgspec import convert
from msgspec.structs import replace

from parlour_protocol.events import Deed, Did, Event, Started
from parlour_server.games.interface import Outcome, Purse, Table, with_item
from parlour_server.rooms.model.record import Departed, Result, Sitter, Sitting
from parlour_server.rooms.model.room import Room
from parlour_server.rooms.model.step_log import Act

K = TypeVar("K")
V = TypeVar("V")

DEPARTED_REMEMBERED = 30


class Change:
    __slots__ = ("before", "events", "results", "room")

    def __init__(self, room: Room) -> None:
        self.before = self.room = room
        self.events: list[Event] = []
        self.results: list[Result] = []

    def is_mere_move(self) -> bool:
        """One move and no more, which is nearly every change, and needs least done about it."""
        room, before = self.room, self.before
        if room.record is not before.record or room.log.count != before.log.count + 1:
            return False
        return room.log.steps[-1].act == "move" and not (room.record.days or room.is_in_rounds)

    def is_move_of(self, player: int) -> bool:
        """Their own, and not one that their clock made for them."""
        room, before = self.room, self.before
        return room.attended_at != before.attended_at and room.acted.get(
            player
        ) != before.acted.get(player)

    def makes_new_state(self) -> bool:
        """Whether it makes a new state for those in the room. A line of chat does not."""
        room, before = self.room, self.before
        if self.events or room.log is not before.log:
            return True
        if room.record.takeback != before.record.takeback or room.hold != before.hold:
            return True
        if before.clocks and not room.clocks:
            return True
        return room.overdue != before.overdue or room.record.members != before.record.members

    def update(self, **fields: Any) -> Self:
        self.room = replace(self.room, **fields)
        return self

    def record(self, **fields: Any) -> Self:
        self.room = replace(self.room, record=replace(self.room.record, **fields))
        return self

    def seat(self, seat: int, sitter: Sitter | None) -> None:
        self.record(seats=with_item(self.room.record.seats, seat, sitter))

    def sitter(self, seat: int, **fields: Any) -> None:
        self.seat(seat, replace(self.room.sitter(seat), **fields))

    def announce(self, name: str, what: Deed) -> Self:
        self.events.append(Did(name, what))
        return self

    def cut_short(self) -> Self:
        """It is not the players' doing, so no game that it ends is rated."""
        self.results = [replace(each, cut_short=bool(each.outcome)) for each in self.results]
        return self

    def start(self) -> None:
        room = self.room
        if room.record.start:
            state = convert(room.record.start, room.game.state_type)
        else:
            state = room.game.start(room.record.options, len(room.record.seats), room.chance)
        self.update(log=room.log.from_checkpoint(state))
        self.record(first_of_game=room.log.count, hinted=False, undone=0, takeback=None)
        self.events.append(Started())

    def step(self, act: Act, seat: int, detail: Any = None) -> Self:
        room, game = self.room, self.room.game
        log, events = room.log.after(game, act, seat, detail, room.chance)
        self.events += events
        player, acted, attended_at = room.sitter(seat).player, room.acted, room.attended_at
        if player is not None and act in ("move", "time_out"):
            acted = {**acted, player: acted.get(player, 0) + 1}
            attended_at = log.count if act == "move" else attended_at
        version = self.before.version + 1
        self.room = replace(room, log=log, version=version, acted=acted, attended_at=attended_at)
        if outcome := game.outcome(log.state):
            self._finish(outcome)
        elif isinstance(game, Table):
            self._clear_settled_seats(game)
        return self

    def finish(self) -> Self:
        """An event's round is over, or its table."""
        table, seated = self.room.game, [seat for seat, s in enumerate(self.room.record.seats) if s]
        self.step("finish", seated[0])
        if isinstance(table, Table):
            for seat, sitter in enumerate(self.room.record.seats):
                if sitter and (purse := table.purse(self.room.log.state, seat)) and sitter.player:
                    self._note_sitting(seat, sitter, purse)
            self.record(outcome=Outcome((), "draw"))
        return self

    def _finish(self, outcome: Outcome) -> None:
        record, log = self.room.record, self.room.log
        unmoved: tuple[int, ...] = ()
        if log.first == record.first_of_game:  # In a longer game, everyone has moved.
            moved = {step.seat for step in log.steps if step.act == "move"}
            unmoved = tuple(seat for seat in range(len(record.seats)) if seat not in moved)
        counts = self._note(record.first_of_game, outcome=outcome, unmoved=unmoved).was_contested()
        seats = list(record.seats)
        for seat in outcome.winners if counts else ():
            seats[seat] = replace(self.room.sitter(seat), wins=self.room.sitter(seat).wins + 1)
        self.update(overdue=frozenset()).record(
            outcome=outcome,
            draws=record.draws + (counts and outcome.reason == "draw"),
            lineup=tuple(sitter.name for sitter in seats if sitter),
            seats=tuple(sitter if sitter and self._stays(sitter) else None for sitter in seats),
        )

    def _stays(self, sitter: Sitter) -> bool:
        record = self.room.record
        return not sitter.left and (not record.days or sitter.player in record.members)

    def _clear_settled_seats(self, table: Table[Any, Any, Any, Any]) -> None:
        for seat, sitter in enumerate(self.room.record.seats):
            room, record = self.room, self.room.record
            if sitter and sitter.left and not table.riding(room.log.state, seat):
                purse = table.purse(room.log.state, seat)
                self.update(log=room.log.after(table, "clear", seat, None, room.chance)[0])
                if purse and sitter.player is not None:
                    self.record(purses={**record.purses, sitter.player: purse})
                    self._note_sitting(seat, sitter, purse)
                gone = Departed(seat, sitter.since, sitter.name, self.room.log.count)
                self.record(departed=(*record.departed, gone)[-DEPARTED_REMEMBERED:])
                self.seat(seat, None)
        if self.room.is_in_rounds and not any(self.room.record.seats):
            self.record(outcome=Outcome((), "draw"))

    def _note_sitting(self, seat: int, sitter: Sitter, purse: Purse) -> None:
        before = sitter.brought or Purse(purse.stake, stake=purse.stake)
        if purse != before:
            wins, losses = purse.wins - before.wins, purse.losses - before.losses
            # A table from format 1 has not counted its rounds.
            rounds = max(purse.rounds - before.rounds, wins, losses)
            sitting = Sitting(seat, purse.stake, purse.balance, wins, losses, rounds)
            self._note(sitter.since, sitting=sitting)

    def _note(self, first_step: int, **facts: Any) -> Result:
        room, record = self.room, self.room.record
        is_practice = room.game.is_practice(record.options) or bool(record.start or record.undone)
        facts.update(practice=is_practice, hinted=record.hinted, taken_back=bool(record.undone))
        facts.update(departed=record.departed, tournament=record.tournament)
        span = room.id, first_step, room.log.count
        self.results.append(Result(record.game, *span, record.seats, **facts))
        return self.results[-1]


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    return {other: value for other, value in mapping.items() if other != key}
