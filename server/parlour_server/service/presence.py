"""A player comes, and is put back in their room; a player goes."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Pong, Welcome
from parlour_server.games import GAMES
from parlour_server.room import leaving
from parlour_server.room.change import Change
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.hosts import Hosts
from parlour_server.service.sign_in import SignIn
from parlour_server.service.talk import Talk
from parlour_server.store.rooms import RoomStore

PARKED_IN_WELCOME = 10


@dataclass
class Presence:
    sign_in: SignIn
    hosts: Hosts
    talk: Talk
    online: Online
    rooms: LiveRooms
    stored_rooms: RoomStore
    transaction: Transaction
    outbox: Outbox

    def hello(self, asker: Asker, request: ask.Hello) -> None:
        peer = asker.peer
        if peer.player:
            raise Refusal("bad_message", "You have said hello. Connect anew for another name.")
        self.hosts.take_key(peer, request.host_key)
        player, token = self.sign_in.identify(peer.address, request, peer.has_host_key)
        self.hosts.resume(peer, player)
        peer.browser = request.browser
        if older := self.online.peers.get(player.id):
            self.online.remove(older)
            # If this sign-in is undone, the end of the older connection must tell the room.
            self.transaction.on_undo(partial(self.online.add, older, player))
            older.hang_up("replaced", f"{player.name} has connected from somewhere else.")
        self.online.add(peer, player)
        self.transaction.on_undo(partial(self.online.remove, peer))
        self.outbox.log(f"{player.name} joined from {peer.address}")
        room = self.rooms.room_of(player.id)
        parked = self.stored_rooms.parked_by(player.id)[:PARKED_IN_WELCOME]
        welcome = Welcome(player.name, token, list(GAMES), parked, room.code if room else None)
        ignoring = self.talk.ignored_by(player.id)
        self.outbox.answer(asker, replace(welcome, host=peer.is_host, ignoring=ignoring))
        if room:
            change = Change(room) if older else leaving.come_back(room, player)
            state = self.rooms.apply_for(change, player.id)
            self.outbox.push(
                peer, replace(state, chat=self.talk.heard_by(player.id, room.record.chat))
            )
        self.online.announce(player)

    def ping(self, asker: Asker, request: ask.Ping) -> Pong:
        """For a browser, which cannot send a WebSocket's own."""
        return Pong()

    def disconnect(self, peer: Peer) -> None:
        if player := peer.player:
            self.online.remove(peer)
            self.outbox.log(f"{player.name} disconnected")
            if room := self.rooms.room_of(player.id):
                self.rooms.apply(leaving.drop_out(room, player))
            self.online.announce(player)
