"""Becoming a host: by the key, or for twelve hours by a one-time code, as a phone does."""

from dataclasses import dataclass
from functools import partial

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_host, anyone, open_to
from parlour_server.core.peer import Caller, Peer, Player
from parlour_server.core.timers import Wanted
from parlour_server.players.keys import SECONDS_OF_A_CODE, Keys
from parlour_server.players.store.hosts import HostStore

SECONDS_AS_A_HOST = 12 * 60 * 60


@dataclass
class Hosts:
    core: Core
    keys: Keys
    store: HostStore

    def __post_init__(self) -> None:
        self.timers = self.core.timers(self._expiry)
        self._until: dict[int, float] = {}  # By player, as last read from the store.

    def take_key(self, peer: Peer, typed: str | None) -> None:
        """From a `hello`, which a wrong key does not spoil."""
        if not peer.is_browser and self.keys.opens_host(peer.address, typed):
            self.core.transaction.assign(peer, is_host=True, has_host_key=True)

    def resume(self, peer: Peer, player: Player) -> None:
        if (until := self.store.until(player.id)) > self.core.clock.date():
            self.core.transaction.assign(peer, is_host=True)
            self.core.transaction.assign(self, _until=self._until | {player.id: until})
            self.timers.cancel(str(player.id))  # It stands still while the machine sleeps.
            self.timers.update_after_commit(str(player.id))

    @open_to(anyone)
    def unlock(self, caller: Caller, request: ask.Unlock) -> replies.Done:
        peer = caller.peer
        if request.code is not None:
            if peer.player is None:
                raise Refusal("bad_message", "A code makes a name a host. Send `hello` first.")
            self.core.transaction.on_undo(self.keys.spend_code(peer.address, request.code))
            self.store.add(peer.player.id, self.core.clock.date() + SECONDS_AS_A_HOST)
            self.resume(peer, peer.player)
            self.core.outbox.log(f"{peer.player.name} is a host for twelve hours.")
        elif peer.is_browser:
            raise Refusal("not_allowed", "A browser is never given the host's key. Use a code.")
        else:
            self.keys.check_host(peer.address, request.host_key or "")
            self.core.transaction.assign(peer, is_host=True, has_host_key=True)
        self._announce(peer)
        return replies.Done()

    @open_to(a_host)
    def host_code(self, caller: Caller, request: ask.HostCode) -> replies.HostCode:
        """Not for a host by code, who could then stay one for ever."""
        if not caller.peer.has_host_key:
            raise Refusal("not_allowed", "Only a host who has the key in host.key can give a code.")
        return replies.HostCode(self.keys.new_code(), SECONDS_OF_A_CODE)

    def by_code(self) -> list[str]:
        return self.store.names(self.core.clock.date())

    def demote(self, player: int) -> None:
        self.store.remove(player)
        until = {other: date for other, date in self._until.items() if other != player}
        self.core.transaction.assign(self, _until=until)
        self.timers.update_after_commit(str(player))
        if (peer := self.core.online.peers.get(player)) and peer.is_host and not peer.has_host_key:
            self.core.transaction.assign(peer, is_host=False)
            self._announce(peer)

    def _announce(self, peer: Peer) -> None:
        if peer.player:
            self.core.outbox.push(peer, replies.Hosting(peer.is_host))
            self.core.online.announce(peer.player)

    def _expiry(self, owner: str) -> Wanted:
        if (until := self._until.get(player := int(owner))) is None:
            return {}
        return {until: (max(0, until - self.core.clock.date()), partial(self.demote, player))}
