"""Which rooms are in use, and who is in which."""

from parlour_server.rooms.room import Room


class Register:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}  # Those with someone in them; the rest are only stored.
        self.where: dict[int, Room] = {}
        self._members: dict[str, list[int]] = {}

    def enter(self, room: Room) -> bool:
        """Bring a room's entries up to date. Returns whether anyone has come or gone."""
        members = list(room.record.members)
        if members == self._members.get(room.code):
            return False
        self.strike_out(room.code)
        self.rooms[room.code], self._members[room.code] = room, members
        self.where.update(dict.fromkeys(members, room))
        return True

    def strike_out(self, code: str) -> None:
        room = self.rooms.pop(code, None)
        for player in self._members.pop(code, ()):
            if self.where.get(player) is room:
                del self.where[player]
