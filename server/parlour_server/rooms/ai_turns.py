"""Making the moves of the AI's seats. Rooms work without it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from parlour_server.ai.opponent import Searcher
from parlour_server.ai.thinker import Thought
from parlour_server.core.core import Core
from parlour_server.core.timers import Wanted
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.room import Room

Turn = tuple[int, int, int | None]  # Its game's first step, the seat, and that seat's last step.


@dataclass
class AiTurns:
    core: Core
    rooms: LiveRooms

    def __post_init__(self) -> None:
        self.owner_of: Callable[[Room], int] = lambda room: room.record.host
        self._timers = self.core.timers(self._pause)
        self._searches: dict[str, tuple[Hashable, Thought]] = {}
        self._pondering: tuple[str, Thought] | None = None

    def update(self, code: str) -> None:
        room = self.rooms.by_code.get(code)
        if code in self._searches and self._searches[code][0] != self._turn(room):
            self._searches.pop(code)[1].cancel()
        opponent = room and room.ai_seats() and self.core.opponents.get(room.game.name)
        if isinstance(opponent, Searcher) and room and room.is_followed():
            self.core.thinker.prepare(opponent)
        if (
            self._pondering
            and self._pondering[0] == code
            and not (room and room.running and room.is_followed())
        ):
            self._pondering[1].cancel()
        self._timers.update(code)

    def _turn(self, room: Room | None) -> Turn | None:
        """One AI at a time and each in turn, and only while the game is followed."""
        if room is None or room.game.name not in self.core.opponents:
            return None
        seats, last = [s for s in room.to_act() if room.sitter(s).level], room.log.last_step_of
        if not seats or room.is_resting() or not room.is_followed():
            return None
        seat = min(seats, key=lambda seat: last.get(seat, 0))
        return room.record.first_of_game, seat, last.get(seat)

    def _pause(self, code: str) -> Wanted:
        room = self.rooms.by_code.get(code)
        if room is None or (turn := self._turn(room)) is None:
            return {}
        view = room.game.view(room.log.state, turn[1])
        seconds = self.core.settings.pace * self.core.opponents[room.game.name].pause(view)
        # Each new bet starts the pause again, so that a person can finish theirs.
        bets = (
            room.attended_at
            if room.game.about.kind == "table" and room.to_act() == [turn[1]]
            else 0
        )
        return {(turn, bets): (seconds, partial(self._think, room, turn, view))}

    def _think(self, room: Room, turn: Turn, view: Any) -> None:
        opponent, seat = self.core.opponents[room.game.name], turn[1]
        level = room.sitter(seat).level
        assert level is not None
        if not isinstance(opponent, Searcher):
            self._play(room.code, turn, self.core.thinker.choose(opponent, view, seat, level))
        elif room.code not in self._searches:
            found = partial(self._found, room.code, turn)
            has_person = len(room.ai_seats()) < len(room.record.seats)
            owner = None if has_person else self.owner_of(room)
            self._searches[room.code] = (
                turn,
                self.core.thinker.search(
                    opponent, view, seat, level, found, self._is_quiet(room), owner
                ),
            )

    def _found(self, code: str, turn: Turn, move: Any) -> None:
        del self._searches[code]
        self.core.transaction.run(self._play, code, turn, move)
        self.core.transaction.run(self._ponder, code, turn)

    def _ponder(self, code: str, turn: Turn) -> None:
        room = self.rooms.by_code.get(code)
        if room and room.running and self._turn(room) is None and self._is_quiet(room):
            opponent, level = self.core.opponents[room.game.name], room.sitter(turn[1]).level
            assert isinstance(opponent, Searcher) and level is not None
            view = room.game.view(room.log.state, turn[1])
            thought = self.core.thinker.ponder(opponent, view, room.to_act()[0], level)
            self._pondering = (code, thought) if thought else None

    def _is_quiet(self, room: Room) -> bool:
        """Whether no other game is being played."""
        others = (other for other in self.rooms.by_code.values() if other.id != room.id)
        return not any(other.running and other.is_followed() for other in others)

    def _play(self, code: str, turn: Turn, move: Any) -> None:
        room = self.rooms.by_code.get(code)
        if room and self._turn(room) == turn:
            self.rooms.apply(Change(room).step("move", turn[1], move))
