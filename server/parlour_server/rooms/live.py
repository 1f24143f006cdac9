"""The rooms that have someone in them, and the one way in which any room changes."""

import logging
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from parlour_protocol.events import Event
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State
from parlour_protocol.text import read_code
from parlour_server.core.core import Core
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.clocks import with_clocks_set
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.room import Advice, Room
from parlour_server.rooms.model.views import Audience
from parlour_server.rooms.saving import RoomStorage
from parlour_server.rooms.store.results import ResultKeeper

log = logging.getLogger("parlour")


class LiveRooms:
    def __init__(self, core: Core, storage: RoomStorage, results: ResultKeeper) -> None:
        self.by_code: dict[str, Room] = {}
        self.on_change: list[Callable[[Change], None]] = []  # Inside the commit; no mere moves.
        self.after_commit: list[Callable[[str], None]] = []  # For timers: given a room's code.
        self.advice_on: Callable[[Result], Advice | None] = lambda _: None
        self._transaction = core.transaction
        self._storage = storage
        self._results = results
        self._online = core.online
        self._clock = core.clock
        self._opponents = core.opponents
        self._where: dict[int, str] = {}
        self._slow: dict[int, dict[str, None]] = {}  # By player, the codes of their slow games.
        self._audiences: dict[str, Audience] = {}
        self._timers_to_set: dict[str, None] = {}  # Ordered, so that a simulation repeats.
        core.transaction.on_end.append(self._set_timers)

    def restore(self) -> None:
        now = self._clock.now()
        for room in self._storage.load_occupied():
            # Any other clock waits for its people to come back.
            self._install(room.code, with_clocks_set(room, now) if room.record.days else room)
            self._timers_to_set[room.code] = None
        self._set_timers(committed=True)

    def save_clocks(self) -> None:
        for room in self.by_code.values():
            if room.clocks:
                self._storage.save_record(room)

    def room_of(self, player: int) -> Room | None:
        code = self._where.get(player)
        return None if code is None else self.by_code[code]

    def slow_games_of(self, player: int) -> list[Room]:
        return [self.by_code[code] for code in self._slow.get(player, ())]

    def own_room(self, player: int, code: str) -> Room:
        own = self._where.get(player)
        if own is None or (own != code and own != read_code(code)):
            raise Refusal("no_room", f"You are not in a room {read_code(code)}. Join it first.")
        return self.by_code[own]

    def listed(self) -> list[Room]:
        """The public ones that someone is in: first those that wait, then any with a seat."""
        public = (r for r in self.by_code.values() if not r.record.private and _is_open(r))
        rooms = [room for room in public if room.parked_by() is None]
        return sorted(rooms, key=lambda r: (r.status != "waiting", all(r.record.seats), r.id))

    def find(self, code: str) -> Room | None:
        """A live room, or a parked one."""
        return self.by_code.get(code) or self._storage.load(code)

    def apply(self, change: Change) -> None:
        """Store a change, and tell the room."""
        for player, state in self._apply(change).items():
            self._online.tell(player, state)

    def apply_for(self, change: Change, caller: int) -> State:
        """The same, but one player's state is returned, to be their answer."""
        states = self._apply(change) or self._states(self.by_code[change.room.code], [])
        own = states.pop(caller)
        for player, state in states.items() if own.version != change.before.version else ():
            self._online.tell(player, state)
        return own

    def _apply(self, change: Change) -> dict[int, State]:
        """Returns everyone's new state, if the change makes one."""
        room, before = change.room, change.before
        if room is before and not change.events:
            return {}
        self._transaction.on_undo(partial(self._install, room.code, self.by_code.get(room.code)))
        if change.is_mere_move():
            return self._apply_move(change)
        if makes_new_state := change.makes_new_state():
            room = replace(room, version=before.version + 1)
        for result in change.results:
            id = self._results.keep(replace(result, ended=self._clock.date()))
            record = replace(room.record, result=id if result.outcome else None)
            room = replace(room, record=record, advice=self.advice_on(result))
        change.room = room = self._storage.save(with_clocks_set(room, self._clock.now()), change)
        had_timers = self._may_have_timers(room.code)
        self._install(room.code, room if room.is_in_use else None)
        states = (
            self._states(room, change.events) if makes_new_state and room.record.members else {}
        )
        if had_timers or self._may_have_timers(room.code):
            self._timers_to_set[room.code] = None
        for listener in self.on_change:
            listener(change)
        return states

    def _apply_move(self, change: Change) -> dict[int, State]:
        """The same, less all that a mere move cannot affect."""
        room, audience = change.room, self._audiences.get(change.room.code)
        if audience is None or audience.may_have_timers:
            room = with_clocks_set(room, self._clock.now())
            self._timers_to_set[room.code] = None
        self.by_code[room.code] = room = self._storage.save_move(room, change)
        return self._states(room, change.events)

    def _may_have_timers(self, code: str) -> bool:
        audience = self._audiences.get(code)
        return audience is None or audience.may_have_timers

    def _states(self, room: Room, events: list[Event]) -> dict[int, State]:
        audience = self._audiences.get(room.code)
        if audience is None:
            audience = self._audiences[room.code] = Audience(
                room, room.game.name in self._opponents
            )
        opponent = self._opponents.get(room.game.name) if audience.has_ai_seats else None
        now = self._clock.now() if room.clocks else 0
        return audience.states(room, events, now, opponent.handicap() if opponent else None)

    def _install(self, code: str, room: Room | None) -> None:
        self._audiences.pop(code, None)
        old = self.by_code.get(code)
        if old and room and old.record.members is room.record.members and not room.record.days:
            self.by_code[code] = room  # Everyone is where they were.
            return
        if old:
            del self.by_code[code]
            for player in old.record.members:
                if self._where.get(player) == code:
                    del self._where[player]
            for player in old.people() if old.is_slow_game else ():
                del self._slow[player][code]
        if room:
            self.by_code[code] = room
            self._where.update(dict.fromkeys(room.record.members, code))
            for player in room.people() if room.is_slow_game else ():
                self._slow.setdefault(player, {})[code] = None

    def _set_timers(self, committed: bool) -> None:
        while self._timers_to_set:
            code = self._timers_to_set.popitem()[0]
            try:
                if not committed and (room := self.by_code.get(code)):
                    # No one is to lose on time because the disk refused their move.
                    fresh = with_clocks_set(replace(room, clocks={}), self._clock.now())
                    self._install(code, fresh)
                for listener in self.after_commit:
                    listener(code)
            except Exception:
                log.exception("A fault in setting the timers of room %s", code)


def _is_open(room: Room) -> bool:
    """A slow game can be begun with someone who is not here."""
    return room.is_followed() or (room.is_slow_game and not room.running)
