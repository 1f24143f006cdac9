"""A new device asks for a taken name, and a host or that player lets it in. Nothing is stored.

The device says `hello` again and again meanwhile, so a dropped link needs no code of its own.
"""

from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_host, a_player, open_to
from parlour_server.core.peer import Caller, Peer, Player
from parlour_server.core.timers import Wanted
from parlour_server.players.store.devices import DeviceStore

SECONDS_TO_ANSWER = 5 * 60


class Asked(NamedTuple):
    player: Player
    token: str
    message: replies.Approval
    is_declined: bool = False


@dataclass
class Approvals:
    core: Core
    devices: DeviceStore

    def __post_init__(self) -> None:
        self._asked: dict[int, Asked] = {}
        self._ids = count(1)
        self._rate_limit = self.core.rate_limit(self.core.limits.approvals_an_hour, 60 * 60)
        self._timers = self.core.timers(self._lapse)

    def ask_for(self, peer: Peer, player: Player, token: str) -> replies.Error:
        """Not raised, since that would undo the asking."""
        same = (each for each in self._asked.values() if each[:2] == (player, token))
        asked = next(same, None) or self._add(peer, player, token)
        if asked.is_declined:
            return replies.Error("name_taken", f"You were not let in as {player.name}.")
        whom = f"the host, or {player.name} on another device"
        return replies.Error("waiting", f"Ask {whom}, to let in number {asked.message.number}.")

    @open_to(a_player, a_host)
    def approve(self, caller: Caller, request: ask.Approve) -> replies.Done:
        asked = self._asked.get(request.id)
        if asked is None or asked.message not in self.waiting_for(caller.peer):
            raise Refusal("no_game", "That has been answered, or has lapsed.")
        self._end(asked)
        if request.accept:
            self.devices.add(asked.player.id, asked.token, self.core.clock.date())
            self.core.outbox.log(f"A new device was let in as {asked.player.name}")
        else:
            self._set(request.id, asked._replace(is_declined=True))
        return replies.Done()

    def waiting_for(self, peer: Peer) -> list[replies.Approval]:
        waiting = (each for each in self._asked.values() if not each.is_declined)
        return [each.message for each in waiting if peer.is_host or peer.player == each.player]

    def arrived(self, player: Player, _: bool) -> None:
        for message in self.waiting_for(self.core.online.peers[player.id]):
            self.core.online.tell(player.id, message)

    def forget(self, player: int) -> None:
        for asked in list(self._asked.values()):
            if asked.player.id == player:
                self._end(asked)

    def _add(self, peer: Peer, player: Player, token: str) -> Asked:
        if self._rate_limit.wait(peer.address):
            raise Refusal("rate_limited", "You have asked too often. Wait a few minutes.")
        self._rate_limit.spend(peer.address)
        taken = {each.message.number for each in self._asked.values()}
        if not (free := [number for number in range(10, 100) if number not in taken]):
            raise Refusal("server_full", "Too many are waiting to be let in. Wait a few minutes.")
        id, number = next(self._ids), self.core.chance.pick(free)
        text = f"{peer.label} that shows number {number} asks to play as {player.name}."
        asked = Asked(player, token, replies.Approval(id, player.name, number, text))
        self._set(id, asked)
        self._tell(player, asked.message)
        return asked

    def _end(self, asked: Asked) -> None:
        self._set(asked.message.id, None)
        self._tell(asked.player, replies.ApprovalEnded(asked.message.id))

    def _tell(self, player: Player, reply: replies.Reply) -> None:
        for id, peer in self.core.online.peers.items():
            if peer.is_host or id == player.id:
                self.core.outbox.push(peer, reply)

    def _set(self, id: int, asked: Asked | None) -> None:
        others = {key: each for key, each in self._asked.items() if key != id}
        self.core.transaction.assign(self, _asked=others | {id: asked} if asked else others)
        self._timers.update_after_commit(str(id))

    def _lapse(self, id: str) -> Wanted:
        asked = self._asked.get(int(id))
        return {"lapse": (SECONDS_TO_ANSWER, partial(self._end, asked))} if asked else {}
