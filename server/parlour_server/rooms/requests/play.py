"""Requests about the game in the caller's own room."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from parlour_protocol import requests as ask
from parlour_protocol.replies import State
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model import play, seating, takebacks
from parlour_server.rooms.replay import line_so_far
from parlour_server.rooms.requests.catalogue import Catalogue
from parlour_server.rooms.store.rooms import RoomStore


@dataclass
class Play:
    rooms: LiveRooms
    pages: RoomStore
    catalogue: Catalogue

    @open_to(a_player)
    def move(self, caller: Caller, request: ask.Move) -> State:
        player = caller.player.id
        change = play.move(
            self.rooms.own_room(player, request.room), player, request.move, request.n
        )
        return replace(
            self.rooms.apply_for(change, player), applied=change.room is not change.before
        )

    @open_to(a_player)
    def resign(self, caller: Caller, request: ask.Resign) -> State:
        room = self.rooms.own_room(player := caller.player.id, request.room)
        return self.rooms.apply_for(play.resign(room, player), player)

    @open_to(a_player)
    def claim(self, caller: Caller, request: ask.Claim) -> State:
        room = self.rooms.own_room(player := caller.player.id, request.room)
        return self.rooms.apply_for(play.claim(room, player), player)

    @open_to(a_player)
    def takeback(self, caller: Caller, request: ask.Takeback) -> State:
        room = self.rooms.own_room(player := caller.player.id, request.room)
        line = partial(line_so_far, self.pages, room)
        return self.rooms.apply_for(takebacks.take_back(room, player, request.accept, line), player)

    @open_to(a_player)
    def rematch(self, caller: Caller, request: ask.Rematch) -> State:
        room = self.rooms.own_room(caller.player.id, request.room)
        level = request.level and self.catalogue.checked_level(room.game, request.level)
        return self.rooms.apply_for(
            seating.ask_rematch(room, caller.player, level), caller.player.id
        )
