"""Talk in a room. It is no change of the game, so it makes no new `state`."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import MAX_CHAT, clean
from parlour_server.room.change import Change
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker
from parlour_server.service.play import own_room

LINES_KEPT = 20


@dataclass
class Chat:
    rooms: LiveRooms
    online: Online

    def chat(self, asker: Asker, request: ask.Chat) -> replies.Chat:
        room = own_room(self.rooms, asker.player.id, request.room)
        text, lines = clean(request.text), room.record.chat
        if not 0 < len(text) <= MAX_CHAT:
            raise Refusal("bad_message", f"A line of chat has 1 to {MAX_CHAT} characters.")
        line = replies.Chat(room.code, asker.player.name, text, lines[-1].id + 1 if lines else 1)
        self.rooms.apply(Change(room).record(chat=(*lines, line)[-LINES_KEPT:]))
        for member in room.record.members.keys() - {asker.player.id}:
            self.online.tell(member, line)
        return line
