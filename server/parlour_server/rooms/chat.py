"""Talk in a room. It is no change of the game, so it makes no new `state`."""

from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Chat
from parlour_protocol.text import MAX_CHAT, clean
from parlour_server.rooms.hall import Hall
from parlour_server.rooms.room import Room
from parlour_server.store.players import Player

LINES_KEPT = 20


def say(hall: Hall, room: Room, player: Player, typed: str) -> Chat:
    text, lines = clean(typed), room.record.chat
    if not 0 < len(text) <= MAX_CHAT:
        raise Refusal("bad_message", f"A line of chat has 1 to {MAX_CHAT} characters.")
    line = Chat(room.code, player.name, text, lines[-1].id + 1 if lines else 1)
    room.record.chat = [*lines, line][-LINES_KEPT:]
    hall.keep(room)
    for member in room.record.members:
        if member != player.id and member in hall.links:
            hall.post.push(hall.links[member], line)
    return replace(line)  # The answer takes a `ref`, and the pushes must not.
