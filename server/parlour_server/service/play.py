"""Requests about the game in the asker's own room."""

from dataclasses import dataclass
from functools import partial

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State
from parlour_server.results.replay import line_so_far
from parlour_server.room import play, seating, takebacks
from parlour_server.room.room import Room
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.outbox import Asker
from parlour_server.service.codes import read_code
from parlour_server.store.rooms import RoomStore


def own_room(rooms: LiveRooms, player: int, code: str) -> Room:
    room = rooms.room_of(player)
    if room is None or (room.code != code and room.code != read_code(code)):
        raise Refusal("no_room", f"You are not in a room {read_code(code)}. Join it first.")
    return room


@dataclass
class Play:
    rooms: LiveRooms
    pages: RoomStore

    def move(self, asker: Asker, request: ask.Move) -> State:
        player = asker.player.id
        change = play.move(
            own_room(self.rooms, player, request.room), player, request.move, request.n
        )
        state = self.rooms.apply_for(change, player)
        state.applied = change.room is not change.before
        return state

    def resign(self, asker: Asker, request: ask.Resign) -> State:
        room = own_room(self.rooms, player := asker.player.id, request.room)
        return self.rooms.apply_for(play.resign(room, player), player)

    def claim(self, asker: Asker, request: ask.Claim) -> State:
        room = own_room(self.rooms, player := asker.player.id, request.room)
        return self.rooms.apply_for(play.claim(room, player), player)

    def takeback(self, asker: Asker, request: ask.Takeback) -> State:
        room = own_room(self.rooms, player := asker.player.id, request.room)
        line = partial(line_so_far, self.pages, room)
        return self.rooms.apply_for(takebacks.take_back(room, player, request.accept, line), player)

    def rematch(self, asker: Asker, request: ask.Rematch) -> State:
        room = own_room(self.rooms, asker.player.id, request.room)
        return self.rooms.apply_for(seating.ask_rematch(room, asker.player), asker.player.id)
