"""Chat in the lobby."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.text import clean_chat
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.lobby.requests.listing import Listing
from parlour_server.lobby.store.chat import ChatStore
from parlour_server.players.install import Players
from parlour_server.players.requests.ignoring import LINES_KEPT


@dataclass
class LobbyChat:
    core: Core
    store: ChatStore
    listing: Listing
    players: Players

    @open_to(a_player)
    def say(self, caller: Caller, request: ask.Say) -> replies.Said:
        player, text = caller.player, clean_chat(request.text)
        self.players.moderation.allow_line(caller)
        line = replies.Said(player.name, text, self.store.add_line(player.id, text, LINES_KEPT))
        self.players.ignoring.spread(player.id, self.listing.readers(), line)
        return line

    def penalise(self, action: str, player: Player) -> None:
        if action != "kick" and any(name == player.name for name, *_ in self.store.lines()):
            self.store.remove_lines_of(player.id)
            for peer in self.core.online.peers.values():
                self.core.outbox.push(peer, replies.Unsaid(player.name))
