"""Carrying out each room's deadlines."""

from functools import partial

from parlour_server.room.deadlines import Deadline, deadlines
from parlour_server.room.room import Room
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.timers import Wanted


def room_timers(rooms: LiveRooms, clock: Clock, code: str) -> Wanted:
    def carry_out(deadline: Deadline, room: Room) -> None:
        rooms.apply(deadline.change(room))

    if room := rooms.by_code.get(code):
        return {
            d.key: (d.seconds, partial(carry_out, d, room)) for d in deadlines(room, clock.now())
        }
    return {}
