"""The rooms that have someone in them, and the one way in which any room changes."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from parlour_protocol.replies import State
from parlour_server.ai.opponent import AnyOpponent
from parlour_server.results.keeping import ResultKeeper
from parlour_server.room.change import Change
from parlour_server.room.clocks import with_clocks_set
from parlour_server.room.room import Room
from parlour_server.room.views import Audience
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.online import Online
from parlour_server.runtime.room_storage import RoomStorage
from parlour_server.runtime.transaction import Transaction


class LiveRooms:
    def __init__(
        self,
        transaction: Transaction,
        storage: RoomStorage,
        results: ResultKeeper,
        online: Online,
        clock: Clock,
        opponents: Mapping[str, AnyOpponent],
    ) -> None:
        self.by_code: dict[str, Room] = {}
        self.on_change: list[Callable[[Change], None]] = []  # Inside the commit; no mere moves.
        self.on_settled: list[Callable[[str], None]] = []  # After it, for timers: a room's code.
        self._transaction = transaction
        self._storage = storage
        self._results = results
        self._online = online
        self._clock = clock
        self._opponents = opponents
        self._where: dict[int, str] = {}
        self._audiences: dict[str, Audience] = {}
        self._unsettled: set[str] = set()
        transaction.on_end.append(self._settle)

    def restore(self) -> None:
        for room in self._storage.load_occupied():
            self._install(room.code, room)
            self._unsettled.add(room.code)
        self._settle(committed=True)

    def save_clocks(self) -> None:
        for room in self.by_code.values():
            if room.clocks:
                self._storage.save_record(room)

    def room_of(self, player: int) -> Room | None:
        code = self._where.get(player)
        return None if code is None else self.by_code[code]

    def find(self, code: str) -> Room | None:
        """A live room, or a parked one."""
        return self.by_code.get(code) or self._storage.load(code)

    def apply(self, change: Change) -> None:
        """Store a change, and tell the room."""
        for player, state in self._apply(change).items():
            self._online.tell(player, state)

    def apply_for(self, change: Change, asker: int) -> State:
        """The same, but one player's state is returned, to be their answer."""
        states = self._apply(change)
        for player, state in states.items():
            if player != asker:
                self._online.tell(player, state)
        return (
            states.get(asker)
            or self._states(self.by_code[change.room.code], Change(change.room))[asker]
        )

    def _apply(self, change: Change) -> dict[int, State]:
        is_mere_move, code = change.is_mere_move(), change.room.code
        is_news = is_mere_move or change.is_news()
        if not is_news and change.room is change.before:
            return {}
        room = with_clocks_set(change.room, self._clock.now())
        room = replace(room, version=room.version + is_news)
        for result in change.results:
            id = self._results.keep(room.game, replace(result, ended=self._clock.date()))
            room = replace(room, record=replace(room.record, result=id if result.outcome else None))
        change.room = room = self._storage.save(room, change, is_mere_move)
        self._transaction.on_undo(partial(self._install, code, self.by_code.get(code)))
        if is_mere_move:
            self.by_code[code] = room
        else:
            self._install(code, room if room.record.members else None)
        states = self._states(room, change) if is_news and room.record.members else {}
        if (
            not is_mere_move
            or change.before.clocks
            or room.clocks
            or self._audiences[code].has_ai_seats
        ):
            self._unsettled.add(code)
        if not is_mere_move:
            for listener in self.on_change:
                listener(change)
        return states

    def _states(self, room: Room, change: Change) -> dict[int, State]:
        opponent, audience = self._opponents.get(room.game.name), self._audiences.get(room.code)
        if audience is None:
            audience = self._audiences[room.code] = Audience(room, opponent is not None)
        handicap = opponent.handicap() if opponent and audience.has_ai_seats else None
        return audience.states(
            room, change.events, self._clock.now() if room.clocks else 0, handicap
        )

    def _install(self, code: str, room: Room | None) -> None:
        self._audiences.pop(code, None)
        if old := self.by_code.pop(code, None):
            for player in old.record.members:
                if self._where.get(player) == code:
                    del self._where[player]
        if room:
            self.by_code[code] = room
            self._where.update(dict.fromkeys(room.record.members, code))

    def _settle(self, committed: bool) -> None:
        while self._unsettled:
            code = self._unsettled.pop()
            if not committed and (room := self.by_code.get(code)):
                # No one is to lose on time because the disk refused their move.
                self._install(code, with_clocks_set(replace(room, clocks={}), self._clock.now()))
            for listener in self.on_settled:
                listener(code)
