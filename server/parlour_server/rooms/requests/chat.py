"""Chat in a room. It is no change of the game, so it makes no new `state`."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.text import clean_chat
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.players.install import Players
from parlour_server.players.requests.ignoring import LINES_KEPT
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.change import Change


@dataclass
class RoomChat:
    rooms: LiveRooms
    players: Players

    @open_to(a_player)
    def chat(self, caller: Caller, request: ask.Chat) -> replies.Chat:
        player, room = caller.player, self.rooms.own_room(caller.player.id, request.room)
        text, lines = clean_chat(request.text), room.record.chat
        self.players.moderation.allow_line(caller)
        line = replies.Chat(room.code, player.name, text, lines[-1].id + 1 if lines else 1)
        self.rooms.apply(Change(room).record(chat=(*lines, line)[-LINES_KEPT:]))
        self.players.ignoring.spread(player.id, room.record.members, line)
        return line
