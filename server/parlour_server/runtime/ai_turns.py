"""Making the moves of the AI's seats. Rooms work without it."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from parlour_server.ai.opponent import AnyOpponent, Searcher
from parlour_server.ai.thinker import Thinker, Thought
from parlour_server.room.change import Change
from parlour_server.room.room import Room
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.timers import Timers, Wanted
from parlour_server.runtime.transaction import Transaction

Turn = tuple[int, int, int | None]  # Its game's first step, the seat, and that seat's last step.


class AiTurns:
    def __init__(
        self,
        rooms: LiveRooms,
        transaction: Transaction,
        clock: Clock,
        thinker: Thinker,
        opponents: Mapping[str, AnyOpponent],
        pace: float,
    ) -> None:
        self._rooms = rooms
        self._transaction = transaction
        self._thinker = thinker
        self._opponents = opponents
        self._pace = pace
        self._timers = Timers(clock, transaction, self._pause)
        self._searches: dict[str, tuple[Hashable, Thought]] = {}
        self._pondering: tuple[str, Thought] | None = None

    def update(self, code: str) -> None:
        room = self._rooms.by_code.get(code)
        if code in self._searches and self._searches[code][0] != self._turn(room):
            self._searches.pop(code)[1].cancel()
        opponent = room and room.ai_seats() and self._opponents.get(room.game.name)
        if isinstance(opponent, Searcher) and room and room.is_followed():
            self._thinker.prepare(opponent)
        if (
            self._pondering
            and self._pondering[0] == code
            and not (room and room.running and room.is_followed())
        ):
            self._pondering[1].cancel()
        self._timers.update(code)

    def stop(self) -> None:
        self._timers.cancel_all()
        for _, search in self._searches.values():
            search.cancel()

    def _turn(self, room: Room | None) -> Turn | None:
        """One AI at a time and each in turn, and only while the game is followed."""
        if room is None or room.game.name not in self._opponents:
            return None
        seats, last = [s for s in room.to_act() if room.sitter(s).level], room.log.last_step_of
        if not seats or room.is_resting() or not room.is_followed():
            return None
        seat = min(seats, key=lambda seat: last.get(seat, 0))
        return room.record.first_of_game, seat, last.get(seat)

    def _pause(self, code: str) -> Wanted:
        room = self._rooms.by_code.get(code)
        if room is None or (turn := self._turn(room)) is None:
            return {}
        view = room.game.view(room.log.state, turn[1])
        seconds = self._pace * self._opponents[room.game.name].pause(view)
        return {turn: (seconds, partial(self._think, room, turn, view))}

    def _think(self, room: Room, turn: Turn, view: Any) -> None:
        opponent, seat = self._opponents[room.game.name], turn[1]
        level = room.sitter(seat).level
        assert level is not None
        if not isinstance(opponent, Searcher):
            self._play(room.code, turn, self._thinker.choose(opponent, view, seat, level))
        elif room.code not in self._searches:
            found = partial(self._found, room.code, turn)
            self._searches[room.code] = (
                turn,
                self._thinker.search(opponent, view, seat, level, found, self._is_quiet(room)),
            )

    def _found(self, code: str, turn: Turn, move: Any) -> None:
        del self._searches[code]
        self._transaction.run(self._play, code, turn, move)
        self._transaction.run(self._ponder, code, turn)

    def _ponder(self, code: str, turn: Turn) -> None:
        room = self._rooms.by_code.get(code)
        if room and room.running and self._turn(room) is None and self._is_quiet(room):
            opponent, level = self._opponents[room.game.name], room.sitter(turn[1]).level
            assert isinstance(opponent, Searcher) and level is not None
            view = room.game.view(room.log.state, turn[1])
            thought = self._thinker.ponder(opponent, view, room.to_act()[0], level)
            self._pondering = (code, thought) if thought else None

    def _is_quiet(self, room: Room) -> bool:
        """Whether no other game is being played."""
        others = (other for other in self._rooms.by_code.values() if other.id != room.id)
        return not any(other.running and other.is_followed() for other in others)

    def _play(self, code: str, turn: Turn, move: Any) -> None:
        room = self._rooms.by_code.get(code)
        if room and self._turn(room) == turn:
            self._rooms.apply(Change(room).step("move", turn[1], move))
