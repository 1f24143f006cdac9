"""Rooms into the store and out again. A restart, a failed commit and a parked game all use it."""

import logging
from collections.abc import Container

from msgspec import convert, msgpack

from parlour_server.games import GAMES
from parlour_server.games.chance import Chance
from parlour_server.rooms import seating
from parlour_server.rooms.clock import Clock
from parlour_server.rooms.past import scorekeeper
from parlour_server.rooms.record import Record
from parlour_server.rooms.room import Room
from parlour_server.rooms.scorebook import PAGE_STEPS, Page, Step
from parlour_server.store.database import Database
from parlour_server.store.results import ResultStore
from parlour_server.store.rooms import RoomStore, StoredRoom

log = logging.getLogger("parlour")


class Archive:
    def __init__(
        self, database: Database, clock: Clock, online: Container[int], chance: Chance
    ) -> None:
        self.store = RoomStore(database)
        self.results = ResultStore(database)
        self._clock = clock
        self._online = online
        self._chance = chance

    def add(self, record: Record) -> Room:
        return self._room(self.store.add(record.code), record)

    def save(self, room: Room) -> None:
        book = room.book
        if room.steps_saved != book.count:
            if len(book.steps) >= PAGE_STEPS or room.results:
                self._turn_page(room)
            self.store.save_steps(room.id, msgpack.encode(book.steps))
            room.steps_saved = book.count
        if room.altered:
            self.save_record(room)

    def save_record(self, room: Room) -> None:
        book, record = room.book, room.record
        record.checkpoint, record.first_step = book.checkpoint, book.first
        record.steps_counted = book.count
        self.store.save(room.id, msgpack.encode(record))

    def file(self, room: Room) -> None:
        """After someone has come or gone. An empty room is kept only if it is parked."""
        player, occupied = room.parked_by(), bool(room.record.members)
        if occupied or player is not None:
            parked = None if player is None else (player, self._clock.date())
            self.store.file(room.id, occupied, parked)
        else:
            self._remove(room)

    def load(self, code: str, with_steps: bool = True) -> Room | None:
        """Without its steps, a room is quick to read, and is good only for a listing."""
        stored = self.store.load(code)
        if stored is None:
            return None
        try:
            return self._restore(stored if with_steps else stored._replace(steps=None))
        except Exception as error:
            log.error("Room %s cannot be restored, and is left as it is: %r", code, error)
            return None

    def _remove(self, room: Room) -> None:
        if room.book.steps:
            self._turn_page(room)
        self.store.remove(room.id)

    def remove_parked(self, codes: list[str]) -> None:
        for code in codes:
            # One that cannot be restored is left, for a mended server to read.
            if (room := self.load(code)) and not room.record.members:
                log.info("A parked game of %s made way for a newer one.", room.game.name)
                seating.close(room)
                self._remove(room)

    def _turn_page(self, room: Room) -> None:
        book = room.book
        if room.results or any(s and not s.level for s in room.record.seats):  # Or no one can ask.
            page = Page(book.checkpoint, book.steps)
            self.store.add_page(room.id, book.first, msgpack.encode(page))
        book.turn_page(book.state)
        for result in room.results:
            result.ended = self._clock.date()
            id = scorekeeper.keep(self.results, room.game, result)
            room.record.result = id if result.outcome else None
        room.results = []
        room.altered = True

    def _restore(self, stored: StoredRoom) -> Room:
        record = msgpack.decode(stored.record, type=Record)
        game = GAMES[record.game]
        record.options = convert(record.options, game.options_type)
        if record.checkpoint is not None:
            record.checkpoint = convert(record.checkpoint, game.state_type)
        record.rematch = [player for player in record.rematch if player in self._online]
        room = self._room(stored.id, record)
        for step in msgpack.decode(stored.steps, type=list[Step]) if stored.steps else ():
            room.book.rewrite(step)
            if room.book.count > record.steps_counted:
                record.version += 1
                record.time_left = {}
                room.count_move(step.seat)
        room.steps_saved = room.book.count
        return room

    def _room(self, id: int, record: Record) -> Room:
        return Room(id, record, GAMES[record.game], self._online, self._chance)
