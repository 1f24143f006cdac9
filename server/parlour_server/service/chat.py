"""Talk in a room, and in the lobby. It is no change of a game, so it makes no new `state`."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.system.allowance import Allowance
from parlour_protocol.text import clean_chat
from parlour_server.room.change import Change
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.outbox import Asker
from parlour_server.service.lobby import Lobby
from parlour_server.service.play import own_room
from parlour_server.service.talk import LINES_KEPT, Talk
from parlour_server.store.talk import TalkStore


@dataclass
class Chat:
    rooms: LiveRooms
    lobby: Lobby
    talk: Talk
    store: TalkStore
    lobby_lines: Allowance

    def chat(self, asker: Asker, request: ask.Chat) -> replies.Chat:
        player, room = asker.player, own_room(self.rooms, asker.player.id, request.room)
        self.talk.check_may_talk(asker)
        text, lines = clean_chat(request.text), room.record.chat
        line = replies.Chat(room.code, player.name, text, lines[-1].id + 1 if lines else 1)
        self.rooms.apply(Change(room).record(chat=(*lines, line)[-LINES_KEPT:]))
        self.talk.spread(player.id, room.record.members, line)
        return line

    def say(self, asker: Asker, request: ask.Say) -> replies.Said:
        player, text = asker.player, clean_chat(request.text)
        self.talk.check_may_talk(asker)
        if self.lobby_lines.wait(player.id):
            raise Refusal("rate_limited", "That is too many lines in a minute. Wait a little.")
        self.lobby_lines.spend(player.id)
        line = replies.Said(player.name, text, self.store.add_line(player.id, text, LINES_KEPT))
        self.talk.spread(player.id, self.lobby.readers(), line)
        return line
