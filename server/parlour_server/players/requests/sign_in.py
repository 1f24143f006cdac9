"""A player comes, and a player goes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Welcome
from parlour_server.core.core import Additions, Core
from parlour_server.core.dispatch import anyone, open_to
from parlour_server.core.peer import Caller, Peer, Player
from parlour_server.games import GAMES
from parlour_server.players.requests.hosts import Hosts
from parlour_server.players.requests.ignoring import Ignoring
from parlour_server.players.requests.names import Names


@dataclass
class SignIn:
    core: Core
    names: Names
    hosts: Hosts
    ignoring: Ignoring
    welcome_fields: Additions = field(default_factory=Additions)  # Each is given the player.
    # After the welcome. Each is told whether this link has replaced an older one.
    on_arrival: list[Callable[[Player, bool], None]] = field(default_factory=list)
    on_departure: list[Callable[[Player], None]] = field(default_factory=list)

    @open_to(anyone)
    def hello(self, caller: Caller, request: ask.Hello) -> None:
        peer, online, transaction = caller.peer, self.core.online, self.core.transaction
        if peer.player:
            raise Refusal("bad_message", "You have said hello. Connect anew for another name.")
        self.hosts.take_key(peer, request.host_key)
        player, token = self.names.identify(peer.address, request, peer.has_host_key)
        self.hosts.resume(peer, player)
        peer.browser = request.browser
        if older := online.peers.get(player.id):
            online.remove(older)
            # If this sign-in is undone, the end of the older connection must tell the room.
            transaction.on_undo(partial(online.add, older, player))
            older.hang_up("replaced", f"{player.name} has connected from somewhere else.")
        online.add(peer, player)
        transaction.on_undo(partial(online.remove, peer))
        self.core.outbox.log(f"{player.name} joined from {peer.address}")
        ignored = self.ignoring.store.ignored_by(player.id)
        welcome = Welcome(player.name, token, list(GAMES), [], host=peer.is_host, ignoring=ignored)
        self.core.outbox.answer(caller, self.welcome_fields.added_to(welcome, player))
        for listener in self.on_arrival:
            listener(player, older is not None)
        online.announce(player)

    def disconnect(self, peer: Peer) -> None:
        if player := peer.player:
            self.core.online.remove(peer)
            self.core.outbox.log(f"{player.name} disconnected")
            for listener in self.on_departure:
                listener(player)
            self.core.online.announce(player)
