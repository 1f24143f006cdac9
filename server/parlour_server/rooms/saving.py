"""Rooms into the store and out again, for a restart and for a parked game."""

import logging
from collections.abc import Container

from msgspec import convert, msgpack
from msgspec.structs import asdict, replace

from parlour_server.core.clock import Clock
from parlour_server.games import GAMES
from parlour_server.games.chance import Chance
from parlour_server.players.store.players import PlayerStore
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.clocks import clocks_by_seat, timed_turns
from parlour_server.rooms.model.record import Progress, Record
from parlour_server.rooms.model.renaming import renamed_record
from parlour_server.rooms.model.room import Room, TurnClock
from parlour_server.rooms.model.step_log import PAGE_STEPS, Page, Step, StepLog
from parlour_server.rooms.store.rooms import RoomStore, StoredRoom

log = logging.getLogger("parlour")


class RoomStorage:
    def __init__(
        self,
        store: RoomStore,
        players: PlayerStore,
        clock: Clock,
        online: Container[int],
        chance: Chance,
    ):
        self._players = players
        self._store = store
        self._clock = clock
        self._online = online
        self._chance = chance

    def new(self, record: Record) -> Room:
        return self._room(self._store.add(record.code), record, StepLog(None, None, 0))

    def save_move(self, room: Room, change: Change) -> Room:
        if len(room.log.steps) >= PAGE_STEPS:
            return self.save(room, change)
        self._store.save_steps(room.id, msgpack.encode(room.log.steps))
        return room

    def save(self, room: Room, change: Change) -> Room:
        """Returns the room as stored, which may have turned a page."""
        steps, record = room.log.steps, room.record
        if steps and (len(steps) >= PAGE_STEPS or change.results or not any(record.seats)):
            # A table of AIs has no result, and so no replay that would need the page.
            has_person = any(s and not s.level for s in record.seats)
            if change.results or has_person or (room.game.two_sided and any(record.seats)):
                page = msgpack.encode(Page(room.log.checkpoint, steps))
                self._store.add_page(room.id, room.log.first, page)
            room = replace(room, log=room.log.from_checkpoint(room.log.state))
        if room.log.steps != change.before.log.steps:
            self._store.save_steps(room.id, msgpack.encode(room.log.steps))
        self.save_record(room)
        if record.members.keys() != change.before.record.members.keys() or not record.members:
            self._save_occupancy(room)
        return room

    def save_record(self, room: Room) -> None:
        steps, clocks = room.log, clocks_by_seat(room)
        left = {seat: clock.left(self._clock.now()) for seat, clock in clocks.items()}
        progress = Progress(
            room.version, room.acted, left, steps.checkpoint, steps.first, steps.count
        )
        self._store.save(room.id, msgpack.encode(asdict(room.record) | asdict(progress)))

    def load(self, code: str, with_steps: bool = True) -> Room | None:
        """Without its steps, a room is quick to read, and is good only for a listing."""
        stored = self._store.load(code)
        try:
            return stored and self._restore(stored if with_steps else stored._replace(steps=None))
        except Exception as error:
            log.error("Room %s cannot be restored, and is left as it is: %r", code, error)
            return None

    def load_occupied(self) -> list[Room]:
        return [room for room in map(self.load, self._store.occupied()) if room]

    def _save_occupancy(self, room: Room) -> None:
        """An empty room is kept only if it is parked."""
        player, occupied = room.parked_by(), room.is_in_use
        if occupied or player is not None:
            parked = None if player is None else (player, self._clock.date())
            self._store.set_occupancy(room.id, occupied, parked)
        else:
            self._store.remove(room.id)

    def _restore(self, stored: StoredRoom) -> Room:
        record = renamed_record(msgpack.decode(stored.record, type=Record), self._players.renames())
        progress, game = msgpack.decode(stored.record, type=Progress), GAMES[record.game]
        offers = tuple(player for player in record.rematch if player in self._online)
        record = replace(record, options=convert(record.options, game.options_type), rematch=offers)
        state = (
            None if progress.checkpoint is None else convert(progress.checkpoint, game.state_type)
        )
        steps, acted = StepLog(state, state, progress.first_step), dict(progress.acted)
        for step in msgpack.decode(stored.steps, type=list[Step]) if stored.steps else ():
            steps = steps.replayed(game, step)[0]
            sitter = dict(enumerate(record.seats)).get(step.seat)  # Some steps have no seat.
            if steps.count > progress.steps_counted and sitter and sitter.player is not None:
                acted[sitter.player] = acted.get(sitter.player, 0) + 1
        room, later = self._room(stored.id, record, steps), steps.count - progress.steps_counted
        turns = {} if later else timed_turns(room)
        clocks = {turns[s]: TurnClock(left) for s, left in progress.time_left.items() if s in turns}
        return replace(room, version=progress.version + later, acted=acted, clocks=clocks)

    def _room(self, id: int, record: Record, steps: StepLog) -> Room:
        game, online, chance = GAMES[record.game], self._online, self._chance
        return Room(id, record.code, game, record, steps, online, chance, attended_at=steps.count)
