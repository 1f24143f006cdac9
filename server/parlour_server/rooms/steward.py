"""What happens in a room by itself: the AI's moves, time-outs, and giving up on the absent.

After each change the steward lists the room's duties, starts a timer for each new one and
cancels the rest. So no room has a tick, and no timer outlives its reason.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple

from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Searcher
from parlour_server.ai.thinker import Thinker
from parlour_server.rooms import seating
from parlour_server.rooms.clock import Clock, Timer
from parlour_server.rooms.room import Room

SEAT_KEPT = 2 * 60
IDLE_ROOM_KEPT = 10 * 60
SHARED_GAME_KEPT = 24 * 60 * 60

Change = Callable[[], object]
# What it is, in how many seconds, and what it does. One key must always mean one change.
Duty = tuple[Hashable, float, Change]


class _Pending(NamedTuple):
    timer: Timer
    due: float


class Steward:
    def __init__(
        self, clock: Clock, thinker: Thinker, pace: float, carry_out: Callable[[Room, Change], None]
    ) -> None:
        self._clock = clock
        self._thinker = thinker
        self._pace = pace
        self._carry_out = carry_out
        self._pending: dict[str, dict[Hashable, _Pending]] = {}
        self._stopped: dict[str, dict[Hashable, float]] = {}  # What is left of turns not timed now.
        self._at_ease: set[str] = set()

    def tend(self, room: Room, not_before: float = 0) -> list[float | None]:
        """Bring a room's timers up to date. Returns each seat's time left, if any is timed."""
        if room.code in self._at_ease and not room.altered:
            return []
        if _is_at_ease(room):
            self.dismiss(room.code)
            self._at_ease.add(room.code)
            return []
        self._at_ease.discard(room.code)
        before, pending, now = self._pending.pop(room.code, {}), {}, self._clock.now()
        turns = {seat: _turn(room, seat) for seat in _people_to_act(room)} if _hurries(room) else {}
        left = self._stopped.get(room.code)
        if left is None:
            left = {turns[s]: seconds for s, seconds in room.record.time_left.items() if s in turns}
        for key, seconds, change in self._duties(room):
            if key in before:
                pending[key] = before.pop(key)
            else:
                delay = max(left.pop(key, seconds), not_before)
                timer = self._clock.call_later(delay, partial(self._fall_due, room, key, change))
                pending[key] = _Pending(timer, now + delay)
        for key, (timer, due) in before.items():
            timer.cancel()
            left[key] = due - now
        self._pending[room.code] = pending
        self._stopped[room.code] = {turn: left[turn] for turn in turns.values() if turn in left}
        running = {
            s: max(0, pending[turn].due - now) for s, turn in turns.items() if turn in pending
        }
        room.record.time_left = {
            s: left[turn] for s, turn in turns.items() if turn in left
        } | running
        seats = range(len(room.record.seats)) if running else ()
        return [round(running[seat], 1) if seat in running else None for seat in seats]

    def dismiss(self, code: str) -> None:
        self._stopped.pop(code, None)
        self._at_ease.discard(code)
        for timer, _ in self._pending.pop(code, {}).values():
            timer.cancel()

    def _fall_due(self, room: Room, key: Hashable, change: Change) -> None:
        del self._pending[room.code][key]  # If the duty outlasts its change, it is timed anew.
        self._carry_out(room, change)

    def _duties(self, room: Room) -> Iterator[Duty]:
        if not room.record.members:
            return
        away = [player for player in room.record.members if player not in room.online]
        if len(away) == len(room.record.members):
            yield _desertion(room)
            return
        for player in away:
            yield from _absence(room, player)
        yield from self._ai_duties(room)
        if limit := _time_limit(room):
            for turn in {_turn(room, seat) for seat in _people_to_act(room)}:
                yield turn, limit, partial(_time_out, room, turn)

    def _ai_duties(self, room: Room) -> Iterator[Duty]:
        opponent = OPPONENTS[room.game.name]
        if isinstance(opponent, Searcher) and room.has_ai():
            yield "prepare", 0, partial(self._thinker.prepare, opponent)
        machines = [seat for seat in room.to_act() if room.sitter(seat).level]
        if machines and not room.is_resting():
            # One at a time and in turn, so that a person can follow them.
            seat = min(machines, key=lambda seat: room.book.last_step_of.get(seat, 0))
            key = "ai", seat, room.book.last_step_of.get(seat)
            pause = opponent.pause(room.game.view(room.book.state, seat))
            yield key, self._pace * pause, partial(self._think, room, seat, key)

    def _think(self, room: Room, seat: int, key: Hashable) -> None:
        def play(move: Any) -> None:
            self._carry_out(room, partial(room.step, "move", seat, move))

        opponent, view = OPPONENTS[room.game.name], room.game.view(room.book.state, seat)
        level = room.sitter(seat).level
        assert level is not None
        if isinstance(opponent, Searcher):
            # The search takes the timer's place, so that it too ends with its duty.
            thought = self._thinker.search(opponent, view, seat, level, play)
            self._pending[room.code][key] = _Pending(thought, self._clock.now())
        else:
            room.step("move", seat, self._thinker.choose(opponent, view, seat, level))


def _is_at_ease(room: Room) -> bool:
    """Whether there is no duty, and no mere move can bring one."""
    if not room.game.two_sided or room.record.clock or room.has_ai():
        return False
    return all(player in room.online for player in room.record.members)


def _turn(room: Room, seat: int) -> Hashable:
    shared = room.game.shared_wait(room.book.state)
    return ("turn", shared) if shared else ("turn", seat, room.book.last_step_of.get(seat))


def _people_to_act(room: Room) -> list[int]:
    return [seat for seat in room.to_act() if not room.sitter(seat).level]


def _time_out(room: Room, turn: Hashable) -> None:
    for seat in _people_to_act(room):
        if seat in room.to_act() and _turn(room, seat) == turn:
            room.time_out(seat)


def _hurries(room: Room) -> bool:
    """Whether the game is at a point where a turn can be timed."""
    return room.running and (room.game.two_sided or bool(room.game.patience(room.book.state)))


def _time_limit(room: Room) -> float | None:
    """With no clock, people are hurried only while another person sits waiting for them."""
    if not room.running:
        return None
    patience = None if room.game.two_sided else room.game.patience(room.book.state)
    if room.record.clock and (patience or room.game.two_sided):
        return room.record.clock if any(map(room.is_present, room.people())) else None
    if patience is None:
        return None
    to_act = room.to_act()
    idle = (s for seat, s in enumerate(room.record.seats) if s and seat not in to_act)
    return patience if any(room.is_present(s.player) and not s.left for s in idle) else None


def _absence(room: Room, player: int) -> Iterator[Duty]:
    people = room.people()
    if not room.running or player not in people:
        yield ("show out", player), SEAT_KEPT, partial(seating.leave, room, player)
    # When the whole Wi-Fi is down no one is kept waiting, and no one's two minutes run.
    elif any(map(room.is_present, people)) and player not in room.overdue:
        if room.game.two_sided:
            yield ("allow claim", player), SEAT_KEPT, partial(_allow_claim, room, player)
        else:
            yield ("free seat", player), SEAT_KEPT, partial(seating.leave, room, player, "left")


def _allow_claim(room: Room, player: int) -> None:
    room.overdue.add(player)
    room.altered = True


def _desertion(room: Room) -> Duty:
    people = room.people() if room.running else set()
    seconds = (IDLE_ROOM_KEPT, SEAT_KEPT, SHARED_GAME_KEPT)[min(len(people), 2)]
    return ("deserted", seconds), seconds, partial(_clear_out, room)


def _clear_out(room: Room) -> None:
    """A game with one person in it is parked. Any other room is closed."""
    if room.running and len(room.people()) == 1:
        room.record.members.clear()
        room.altered = True
    else:
        seating.close(room)
