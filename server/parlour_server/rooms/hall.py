"""All the rooms of a server, who is in which, and making each change safe and known."""

import logging
from collections.abc import Callable
from functools import partial

from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, State
from parlour_server.ai.thinker import Thinker
from parlour_server.games.chance import Chance
from parlour_server.rooms import journal
from parlour_server.rooms.archive import Archive
from parlour_server.rooms.clock import Clock
from parlour_server.rooms.lobby import Noticeboard
from parlour_server.rooms.post import Asker, Link, Post
from parlour_server.rooms.room import Room
from parlour_server.rooms.snapshot import snapshots
from parlour_server.rooms.steward import Change, Steward
from parlour_server.store.database import Database, StoreError

log = logging.getLogger("parlour")

# After a fault a room's timers wait this long, so that it is not tried again in a tight loop.
SECONDS_AFTER_FAULT = 2
SECONDS_BETWEEN_SWEEPS = 24 * 60 * 60


class Hall:
    def __init__(
        self, database: Database, clock: Clock, chance: Chance, thinker: Thinker, pace: float
    ) -> None:
        self.links: dict[int, Link] = {}
        self.rooms: dict[str, Room] = {}  # Those with someone in them; the rest are only stored.
        self.archive = Archive(database, clock, self.links, chance)
        self.post = Post(database, clock, self._put_back)
        self.noticeboard = Noticeboard(self.rooms, self.links, self.post, clock)
        self.clock = clock
        self._steward = Steward(clock, thinker, pace, self._carry_out)
        self._where: dict[int, Room] = {}
        self._filed: dict[str, list[int]] = {}
        self._handled: set[str] = set()
        for code in self.archive.store.occupied():
            self._restore(code, 0)
        self._sweep()

    def room_of(self, player: int) -> Room | None:
        room = self._where.get(player)
        return room and self.handle(room)

    def find(self, code: str) -> Room | None:
        room = self.rooms.get(code) or self.archive.load(code)
        return room and self.handle(room)

    def handle(self, room: Room) -> Room:
        """Note a room that the work in hand may change, in case that work fails."""
        self._handled.add(room.code)
        return room

    def attempt(self, work: Callable[[], object], asker: Asker | None = None) -> None:
        """Do something to the rooms. Whatever goes wrong, they are left whole."""
        handled = self._handled
        handled.clear()
        try:
            work()
            return
        except Refusal as refusal:
            if asker:
                self.post.answer(asker, Error(refusal.code, refusal.message))
                return
            log.error("The server's own move was refused: %s", refusal.message)
        except StoreError as error:
            for code in handled:
                self.post.touch(code)
            answer = self.post.abandon(error)
            if asker:
                self.post.answer(asker, answer)
            return
        except Exception:
            log.exception("A fault in the server, in room(s): %s", ", ".join(handled))
            if asker:
                message = "The server failed at that, and nothing has changed. Tell its host."
                self.post.answer(asker, Error("server_error", message))
        for code in handled:
            self._put_back(code)

    def publish(self, room: Room) -> None:
        """Store what has changed, and tell the room."""
        for player, state in self._record_change(room).items():
            self.post.push(self.links[player], state)

    def publish_for(self, room: Room, asker: int) -> State:
        """The same, but one player's state is returned, to be their answer."""
        states = self._record_change(room) or snapshots(room, [asker], self._steward.tend(room))
        for player, state in states.items():
            if player != asker:
                self.post.push(self.links[player], state)
        return states[asker]

    def _record_change(self, room: Room) -> dict[int, State]:
        if not room.altered and room.steps_saved == room.book.count:
            return {}
        record = room.record
        record.version += 1
        # Before the save, so that a state which cannot be shown is not stored either.
        present = [player for player in record.members if player in self.links]
        states = snapshots(room, present, self._steward.tend(room))
        self.post.touch(room.code)
        if room.altered:
            journal.note(room)
        self.archive.save(room)
        if room.altered:
            self._file(room)
            for state in states.values():
                state.result = record.result  # Which only the save could number.
        room.events, room.altered = [], False
        return states

    def close(self) -> None:
        self._sweeper.cancel()
        for code in self.rooms:
            self._steward.dismiss(code)
        self.post.flush()

    def _sweep(self) -> None:
        self._sweeper = self.clock.call_later(SECONDS_BETWEEN_SWEEPS, self._sweep)
        self.attempt(self.archive.sweep)
        self.post.flush()

    def _carry_out(self, room: Room, change: Change) -> None:
        self.attempt(partial(self._change, room, change))

    def _change(self, room: Room, change: Change) -> None:
        self.handle(room)
        change()
        self.publish(room)

    def _file(self, room: Room) -> None:
        """Keep the indexes true of a room whose people may have changed."""
        self._unfile(room.code)
        if members := room.record.members:
            self.rooms[room.code] = room
            self._filed[room.code] = list(members)
            self._where.update(dict.fromkeys(members, room))
        else:
            self._steward.dismiss(room.code)
            if room.parked_by() is None:
                self.archive.remove(room)

    def _unfile(self, code: str) -> None:
        room = self.rooms.pop(code, None)
        for player in self._filed.pop(code, ()):
            if self._where.get(player) is room:
                del self._where[player]
        self.noticeboard.changed()

    def _put_back(self, code: str) -> None:
        self._unfile(code)
        self._steward.dismiss(code)
        try:
            self._restore(code, SECONDS_AFTER_FAULT)
        except StoreError as error:
            log.error("Room %s cannot be read back (%s). Restart the server.", code, error)

    def _restore(self, code: str, not_before: float) -> None:
        room = self.archive.load(code)
        if room and room.record.members:
            self._file(room)
            self._steward.tend(room, not_before)
