"""A player's own devices."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.players.store.devices import DeviceStore
from parlour_server.players.store.players import PlayerStore


@dataclass
class Devices:
    core: Core
    store: DeviceStore
    players: PlayerStore

    @open_to(a_player)
    def devices(self, caller: Caller, request: ask.Devices) -> replies.Devices:
        rows, claim = self.store.of_player(caller.player.id), self.players.find(caller.player.name)
        devices = [replies.Device(*row, current=row[0] == caller.peer.device) for row in rows]
        return replies.Devices(devices, bool(claim and claim.pin))

    @open_to(a_player)
    def sign_out(self, caller: Caller, request: ask.SignOut) -> None:
        if all(id != request.id for id, *_ in self.store.of_player(caller.player.id)):
            raise Refusal("not_allowed", "That is not one of your devices.")
        self.store.remove(request.id)
        self.core.outbox.answer(caller, replies.Done())
        if request.id == caller.peer.device:
            self.core.outbox.send_away(caller.peer, "signed_out", "This device is signed out.")
