"""A player comes, and a player goes."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Welcome
from parlour_protocol.vocabulary import ErrorCode
from parlour_server.core.core import Additions, Core
from parlour_server.core.dispatch import anyone, open_to
from parlour_server.core.peer import Caller, Peer, Player
from parlour_server.games import GAMES
from parlour_server.players.requests.approvals import Approvals
from parlour_server.players.requests.hosts import Hosts
from parlour_server.players.requests.ignoring import Ignoring
from parlour_server.players.requests.names import NEW_DEVICE, Names
from parlour_server.players.requests.pins import Pins

SHORTEST_TOKEN = 32


@dataclass
class SignIn:
    core: Core
    names: Names
    pins: Pins
    approvals: Approvals
    hosts: Hosts
    ignoring: Ignoring
    welcome_fields: Additions = field(default_factory=Additions)  # Each is given the player.
    # After the welcome. Each is told whether this link has replaced an older one.
    on_arrival: list[Callable[[Player, bool], None]] = field(default_factory=list)
    on_departure: list[Callable[[Player], None]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._sign_ins = self.core.rate_limit(self.core.limits.sign_ins_a_minute)

    @open_to(anyone)
    def hello(self, caller: Caller, request: ask.Hello) -> Error | None:
        peer, token = caller.peer, request.token or ""
        _check_nameless(peer)
        self.hosts.take_key(peer, request.host_key)
        player, device = self.names.identify(peer, request)
        if device is not None:
            # A new device has just used up its code, and could not try again.
            if device != NEW_DEVICE and (wait := self._sign_ins.wait(player.id)):
                raise Refusal("rate_limited", "You have connected too often. Wait a moment.", wait)
            self._sign_ins.spend(player.id)
            self._welcome(caller, request, player, device)
        elif request.pin is not None:
            welcome = partial(self._welcome, caller, request, player, NEW_DEVICE)
            self.pins.check(caller, player, request.pin, welcome)
        elif request.ask and len(token) >= SHORTEST_TOKEN:
            return self.approvals.ask_for(peer, player, token)
        else:
            taken = f"Someone on this server is called {player.name}."
            raise Refusal("name_taken", f"{taken} Choose another name, unless that is you.")
        return None

    def _welcome(self, caller: Caller, request: ask.Hello, player: Player, device: int) -> None:
        peer, online, transaction = caller.peer, self.core.online, self.core.transaction
        devices, date, token = self.names.devices, self.core.clock.date(), request.token or ""
        _check_nameless(peer)
        # A device that brings a code may also bring a token that another of its names has.
        if len(token) < SHORTEST_TOKEN or request.code:
            token = secrets.token_urlsafe(32)
        peer.device = device or devices.add(player.id, token, date)
        devices.note_use(peer.device, token, peer, date)
        if request.browser:
            self.names.restrictions.note_browser(player.id, request.browser)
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

    def send_away(self, player: int, code: ErrorCode, message: str) -> None:
        """At once, and not only when their link has closed."""
        if peer := self.core.online.peers.get(player):
            assert peer.player is not None
            self.core.transaction.on_undo(partial(self.core.online.add, peer, peer.player))
            self.disconnect(peer)
            self.core.outbox.send_away(peer, code, message)

    def disconnect(self, peer: Peer) -> None:
        if player := peer.player:
            self.core.online.remove(peer)
            self.core.outbox.log(f"{player.name} disconnected")
            for listener in self.on_departure:
                listener(player)
            self.core.online.announce(player)


def _check_nameless(peer: Peer) -> None:
    if peer.player:
        raise Refusal("bad_message", "You have said hello. Connect anew for another name.")
