"""Carrying out each room's deadlines."""

from functools import partial

from parlour_server.core.core import Core
from parlour_server.core.timers import Wanted
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.deadlines import Deadline, deadlines
from parlour_server.rooms.model.room import Room


class RoomTimers:
    def __init__(self, core: Core, rooms: LiveRooms) -> None:
        self._rooms = rooms
        self._online = core.online
        self._clock = core.clock
        self._put_off: set[str] = set()  # Rooms whose deadline has found a link silent.

    def wanted(self, code: str) -> Wanted:
        if (room := self._rooms.by_code.get(code)) is None:
            self._put_off.discard(code)
            return {}
        return {
            each.key: (each.seconds, partial(self._carry_out, each, room))
            for each in deadlines(room, self._clock.now())
        }

    def _carry_out(self, deadline: Deadline, room: Room) -> None:
        """A dead link takes a while to be noticed. Until it answers or is dropped, this waits."""
        if room.record.days or not any(map(self._online.is_silent, room.people())):
            self._put_off.discard(room.code)
            self._rooms.apply(deadline.change(room))
        elif self._online.are_most_silent() and room.code in self._put_off and room.clocks:
            self._put_off.discard(room.code)  # They have not answered a ping, so it is an outage.
            self._rooms.apply(Change(room).update(clocks={}))
        else:
            self._put_off.add(room.code)
