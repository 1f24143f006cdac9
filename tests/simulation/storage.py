"""What is in memory after a failed commit or a restart is what was last committed."""

from msgspec import json
from msgspec.structs import replace


def lasting(room):
    """People are renamed only to another letter case, which a parked room hears of when read."""
    record = json.decode(json.encode(replace(room.record, rematch=())).lower())
    return record, room.log.state, room.log.count, room.version, room.acted


class Storage:
    def __init__(self):
        self._rooms = {}  # As committed, by code: those in use, and the parked.
        self._tournaments = {}

    def note(self, change):
        room = change.room
        if (known := self._rooms.pop(room.code, None)) and known.log is not change.before.log:
            assert lasting(change.before) == lasting(known), f"lost: moves of room {room.code}"
        if room.is_in_use or room.parked_by() is not None:
            self._rooms[room.code] = room

    def check_live(self, machine):
        in_use = {code: room.log for code, room in self._rooms.items() if room.is_in_use}
        for code, room in machine.rooms.items():
            assert in_use.pop(code).state is room.log.state, f"room {code} is not as committed"
        assert not in_use, f"lost: rooms {list(in_use)}"
        self._tournaments = machine.app.tournaments.by_id

    def check_stored(self, machine, codes):
        """These columns say which rooms come back at a start, and to whom one is offered."""
        for code in codes:
            room = self._rooms.get(code)
            wanted = [(room.is_in_use, room.parked_by())] if room else []
            found = machine.look("SELECT occupied, parked_by FROM rooms WHERE code = ?", code)
            assert found == wanted, f"room {code} is stored as {found}, and not {wanted}"

    def check_restored(self, machine):
        codes = {code for (code,) in machine.look("SELECT code FROM rooms")}
        assert codes == self._rooms.keys(), f"lost or left over: {codes ^ self._rooms.keys()}"
        for code, room in self._rooms.items():
            self._rooms[code] = found = machine.app.rooms.live.find(code)
            assert lasting(found) == lasting(room), f"lost: {lasting(room)} is {lasting(found)}"
            assert (code in machine.rooms) == room.is_in_use
        now, before = (
            {id: (each.record, each.pairings) for id, each in tournaments.items()}
            for tournaments in (machine.app.tournaments.by_id, self._tournaments)
        )
        assert now == before, "lost: a tournament"
