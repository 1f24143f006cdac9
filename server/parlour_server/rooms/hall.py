"""Making each change to the rooms safe, stored and known."""

import logging
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, State
from parlour_server.ai.thinker import Thinker
from parlour_server.games.chance import Chance
from parlour_server.rooms import journal
from parlour_server.rooms.archive import Archive
from parlour_server.rooms.clock import Clock
from parlour_server.rooms.lobby import Noticeboard
from parlour_server.rooms.post import Asker, Link, Post
from parlour_server.rooms.register import Register
from parlour_server.rooms.room import Room
from parlour_server.rooms.snapshot import Audience
from parlour_server.rooms.steward import Change, Steward
from parlour_server.store.database import Database, StoreError

log = logging.getLogger("parlour")

# After a fault a room's timers wait this long, so that it is not tried again in a tight loop.
SECONDS_AFTER_FAULT = 2
FAULT = "The server failed at that, and nothing has changed. Tell its host."


class Hall:
    def __init__(
        self, database: Database, clock: Clock, chance: Chance, thinker: Thinker, pace: float
    ) -> None:
        self.links: dict[int, Link] = {}
        self.is_closed = False
        self._database = database
        self._register = Register()
        self.rooms = self._register.rooms
        self.archive = Archive(database, clock, self.links, chance)
        self.post = Post(database, clock, self._put_back)
        self.noticeboard = Noticeboard(self.rooms, self.links, self.post, clock)
        self.clock = clock
        self._steward = Steward(clock, thinker, pace, self._carry_out)
        self._audiences: dict[str, Audience] = {}
        self._handled: set[str] = set()
        for code in self.archive.store.occupied():
            self._restore(code, 0)

    def room_of(self, player: int) -> Room | None:
        if room := self._register.where.get(player):
            self._handled.add(room.code)
        return room

    def find(self, code: str) -> Room | None:
        room = self.rooms.get(code) or self.archive.load(code)
        return room and self.handle(room)

    def handle(self, room: Room) -> Room:
        """Note a room that the work in hand may change, in case that work fails."""
        self._handled.add(room.code)
        return room

    def attempt(self, work: Callable[[], object], asker: Asker | None = None) -> None:
        """Do something to the rooms. Whatever goes wrong, they are left whole."""
        self._handled.clear()
        written = self._database.writes
        try:
            work()
        except Exception as failure:
            answer = self._recover(failure, bool(asker), written != self._database.writes)
            if asker:
                self.post.answer(asker, answer)

    def _recover(self, failure: Exception, was_asked: bool, has_written: bool) -> Error:
        if isinstance(failure, Refusal) and was_asked:
            return Error(failure.code, failure.message)
        for code in self._handled:
            self.post.touch(code)
        if isinstance(failure, StoreError):
            return self.post.abandon(failure)
        log.exception("A fault in the server, in room(s): %s", ", ".join(self._handled))
        error = Error("server_error", FAULT)
        if has_written:  # Half a change must not be committed, even if others have to go with it.
            self.post.undo(error.code, error.message)
        else:
            for code in self._handled:
                self._put_back(code)
        return error

    def publish(self, room: Room) -> None:
        """Store what has changed, and tell the room."""
        if room.has_changed():
            for player, state in self._record_change(room).items():
                self.post.push(self.links[player], state)

    def publish_for(self, room: Room, asker: int) -> State:
        """The same, but one player's state is returned, to be their answer."""
        if not room.has_changed():
            return replace(self._snapshots(room)[asker], events=[])  # The room's list may yet grow.
        states = self._record_change(room)
        for player, state in states.items():
            if player != asker:
                self.post.push(self.links[player], state)
        return states[asker]

    def keep(self, room: Room) -> None:
        """Store a change that makes no new state for anyone."""
        self.post.touch(room.code)
        self.archive.save_record(room)

    def _record_change(self, room: Room) -> dict[int, State]:
        room.record.version += 1
        # Before the save, so that a state which cannot be shown is not stored either.
        states = self._snapshots(room)
        self.post.touch(room.code)
        if room.altered:
            for line in journal.lines(room):
                self.post.note(line)
        self.archive.save(room)
        if room.altered:  # Perhaps only now, by a page that was turned.
            self._file(room)
            for state in states.values():
                state.result = room.record.result  # Which only the save could number.
        room.events, room.altered = [], False
        return states

    def _snapshots(self, room: Room) -> dict[int, State]:
        if room.altered or room.code not in self._audiences:
            self._audiences[room.code] = Audience(room)
        return self._audiences[room.code].snapshots(self._steward.tend(room))

    def close(self) -> None:
        """Stop the rooms as they stand, with their clocks."""
        self.is_closed = True
        for room in self.rooms.values():
            if room.record.time_left:
                self._steward.tend(room)
                self.archive.save_record(room)
        self.post.flush()
        for code in self.rooms:
            self._steward.dismiss(code)

    @property
    def is_saving(self) -> bool:
        return self.post.is_saving and self._database.is_flushing

    def _carry_out(self, room: Room, change: Change) -> None:
        self.attempt(partial(self._change, room, change))

    def _change(self, room: Room, change: Change) -> None:
        self.handle(room)
        change()
        self.publish(room)

    def _file(self, room: Room) -> None:
        self.noticeboard.changed()
        if not room.record.members:
            self._forget(room.code)
        elif not self._register.enter(room):
            return
        self.archive.file(room)

    def _forget(self, code: str) -> None:
        self._register.strike_out(code)
        self._audiences.pop(code, None)
        self._steward.dismiss(code)

    def _put_back(self, code: str) -> None:
        self._forget(code)
        self.noticeboard.changed()
        try:
            self._restore(code, SECONDS_AFTER_FAULT)
        except StoreError as error:
            log.error("Room %s cannot be read back (%s). Restart the server.", code, error)

    def _restore(self, code: str, not_before: float) -> None:
        room = self.archive.load(code)
        if room and room.record.members:
            self._register.enter(room)
            self._steward.tend(room, not_before)
