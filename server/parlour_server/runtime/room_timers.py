"""Carrying out each room's deadlines."""

from functools import partial

from parlour_server.room.deadlines import Deadline, deadlines
from parlour_server.room.room import Room
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.online import Online
from parlour_server.runtime.timers import Wanted


def room_timers(rooms: LiveRooms, online: Online, clock: Clock, code: str) -> Wanted:
    def carry_out(deadline: Deadline, room: Room) -> None:
        # A dead link takes a while to be noticed, and may be part of an outage. So this is left to
        # be tried again, until that link has answered or has been dropped.
        if not any(online.is_silent(player) for player in room.people()):
            rooms.apply(deadline.change(room))

    if room := rooms.by_code.get(code):
        return {
            d.key: (d.seconds, partial(carry_out, d, room)) for d in deadlines(room, clock.now())
        }
    return {}
