"""Putting people into a new room, and taking them out of the one that they are in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Left, Notice
from parlour_server.games.interface import AnyGame, Table
from parlour_server.limits import Limits
from parlour_server.room import leaving, seating
from parlour_server.room.change import Change
from parlour_server.room.record import Record, Sitter
from parlour_server.room.room import Room
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.online import Online
from parlour_server.runtime.room_storage import RoomStorage
from parlour_server.service.codes import new_code
from parlour_server.service.lobby import Lobby
from parlour_server.store.players import Player
from parlour_server.store.rooms import RoomStore


@dataclass
class Placing:
    rooms: LiveRooms
    storage: RoomStorage
    stored_rooms: RoomStore
    online: Online
    lobby: Lobby
    limits: Limits

    def new_room(
        self, game: AnyGame, options: Any, seats: int, host: int, private: bool = False, **more: Any
    ) -> Room:
        """A tournament's rooms are limited by its size, and it must not stall for want of one."""
        if len(self.rooms.by_code) >= self.limits.rooms and more.get("tournament") is None:
            raise Refusal("server_full", "The server has no space for another room. Join one.")
        code = new_code(private, self.stored_rooms.has)
        return self.storage.new(
            Record(code, game.name, options, private, host, (None,) * seats, **more)
        )

    def bring_together(
        self, game: AnyGame, options: Any, sitters: Sequence[Sitter], **more: Any
    ) -> Change:
        """A new room, with these in its seats from wherever they were."""
        people = [Player(s.player, s.name) for s in sitters if s.player is not None]
        for player in people:
            self.step_out(player)
            if peer := self.online.peers.get(player.id):
                self.lobby.unfollow(peer)
        seats = game.about.seats[1] if isinstance(game, Table) else len(sitters)
        room = self.new_room(game, options, seats, people[0].id if people else 0, **more)
        return seating.seat_all(Change(room), sitters)

    def is_held(self, player: int) -> bool:
        """By a game that they would have to give up."""
        room = self.rooms.room_of(player)
        return room is not None and room.holds(player)

    def check_free(self, player: int) -> None:
        if (room := self.rooms.room_of(player)) and room.holds(player):
            raise Refusal("in_room", f"You are playing in room {room.code}. Leave it first.")

    def step_out(self, player: Player, except_room: str = "") -> None:
        """Leave the present room, or park its game, to go to another."""
        self.check_free(player.id)
        room = self.rooms.room_of(player.id)
        if room is None:
            return
        if not (room.running and player.id in room.people()):
            self.rooms.apply(leaving.leave(room, player.id))
            return
        older = [code for code in self.stored_rooms.parked_by(player.id) if code != except_room]
        self.rooms.apply(leaving.park(room, player))
        for oldest in map(self.storage.load, older[self.limits.parked_games - 1 :]):
            if oldest and not oldest.record.members:
                self.rooms.apply(leaving.end_parked(oldest, player))
                ended = (
                    f"Your oldest unfinished game, {oldest.code}, has ended and is in your history"
                )
                limit = f"{self.limits.parked_games} can wait at once"
                self.online.tell(player.id, Notice(f"{ended}: {limit}."))

    def remove(self, player: Player) -> None:
        """For a host. A game against someone is lost, but not rated."""
        if (room := self.rooms.room_of(player.id)) and room.holds(player.id):
            self.rooms.apply(leaving.leave(room, player.id, "removed").cut_short())
        else:
            self.step_out(player)

    def close(self, room: Room, why: str) -> None:
        self.rooms.apply(leaving.close(room))
        for member in room.record.members:
            self.online.tell(member, Left(why=why))
