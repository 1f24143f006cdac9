"""What will happen in a room if no one does anything: time-outs, and giving up on the absent."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from parlour_server.core.peer import Player
from parlour_server.rooms.model import leaving
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.clocks import time_out
from parlour_server.rooms.model.room import Room

SEAT_KEPT = 2 * 60
IDLE_ROOM_KEPT = 10 * 60
SHARED_GAME_KEPT = 24 * 60 * 60
SLOW_ROOM_WAITS = 14 * 24 * 60 * 60
BETWEEN_SAVES = 30 * 60  # Of a slow game's clock. A killed server gives back at most so much.


class Deadline(NamedTuple):
    key: Hashable  # Its seconds count from when this key is first listed.
    seconds: float
    change: Callable[[Room], Change]


def may_have_deadlines(room: Room) -> bool:
    """People who are all at a board with no clock have none, whatever they do there."""
    record = room.record
    if record.clock or record.days or record.tournament is not None or not room.game.two_sided:
        return True
    return not all(map(room.online.__contains__, record.members))


def deadlines(room: Room, now: float) -> Iterator[Deadline]:
    away = [player for player in room.record.members if player not in room.online]
    if room.is_tournament_game:
        # The tournament sees to its absent players, but a table must not wait for them for ever.
        away = away if room.game.about.kind == "table" else []
    elif room.is_slow_game:
        if room.clocks:
            yield Deadline(("save", room.saves), BETWEEN_SAVES, _save)
        elif room.status == "waiting":
            yield Deadline("unanswered", SLOW_ROOM_WAITS, leaving.close)
    elif len(away) == len(room.record.members):
        people = room.people() if room.running else set()
        seconds = SHARED_GAME_KEPT if len(people) > 1 else SEAT_KEPT if people else IDLE_ROOM_KEPT
        yield Deadline(("deserted", seconds), seconds, _park_or_close)
        return
    for player in away:
        yield from _absence(room, player)
    for turn, clock in room.clocks.items():
        if clock.since is not None:
            yield Deadline((turn, clock), clock.left(now), partial(time_out, turn))


def _absence(room: Room, player: int) -> Iterator[Deadline]:
    people = room.people()
    if room.is_slow_game and player in people:
        park = partial(leaving.park, player=Player(player, room.record.members[player]))
        yield Deadline(("park", player), SEAT_KEPT, park)
    elif not room.running or player not in people:
        yield Deadline(("remove", player), SEAT_KEPT, partial(leaving.leave, player=player))
    # When the whole Wi-Fi is down no one is kept waiting, and no one's two minutes run.
    elif any(map(room.is_present, people)) and player not in room.overdue:
        if room.game.two_sided:
            yield Deadline(("allow claim", player), SEAT_KEPT, partial(_allow_claim, player))
        else:
            free_seat = partial(leaving.leave, player=player, reason="left")
            yield Deadline(("free seat", player), SEAT_KEPT, free_seat)


def _save(room: Room) -> Change:
    return Change(room).update(saves=room.saves + 1)


def _allow_claim(player: int, room: Room) -> Change:
    return Change(room).update(overdue=room.overdue | {player})


def _park_or_close(room: Room) -> Change:
    if len(people := room.people()) == 1 and room.is_kept_for(*people):
        return Change(room).record(members={})
    return leaving.close(room)
