"""Becoming a host: by the key, or for twelve hours by a one-time code, as a phone does."""

from functools import partial

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.runtime.timers import Timers, Wanted
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.keys import SECONDS_OF_A_CODE, Keys
from parlour_server.store.hosts import HostStore
from parlour_server.store.players import Player

SECONDS_AS_A_HOST = 12 * 60 * 60


class Hosts:
    def __init__(
        self,
        keys: Keys,
        store: HostStore,
        online: Online,
        transaction: Transaction,
        outbox: Outbox,
        clock: Clock,
    ) -> None:
        self.timers = Timers(clock, transaction, self._expiry)
        self._keys = keys
        self._store = store
        self._online = online
        self._transaction = transaction
        self._outbox = outbox
        self._clock = clock
        self._until: dict[int, float] = {}  # By player, as last read from the store.

    def take_key(self, peer: Peer, typed: str | None) -> None:
        """From a `hello`, which a wrong key does not spoil."""
        if not peer.is_browser and self._keys.opens_host(peer.address, typed):
            self._transaction.assign(peer, is_host=True, has_host_key=True)

    def resume(self, peer: Peer, player: Player) -> None:
        if (until := self._store.until(player.id)) > self._clock.date():
            self._transaction.assign(peer, is_host=True)
            self._transaction.assign(self, _until=self._until | {player.id: until})
            self.timers.cancel(str(player.id))  # It stands still while the machine sleeps.
            self.timers.update_after_commit(str(player.id))

    def unlock(self, asker: Asker, request: ask.Unlock) -> replies.Done:
        peer = asker.peer
        if request.code is not None:
            if peer.player is None:
                raise Refusal("bad_message", "A code makes a name a host. Send `hello` first.")
            self._transaction.on_undo(self._keys.spend_code(peer.address, request.code))
            self._store.add(peer.player.id, self._clock.date() + SECONDS_AS_A_HOST)
            self.resume(peer, peer.player)
            self._outbox.log(f"{peer.player.name} is a host for twelve hours.")
        elif peer.is_browser:
            raise Refusal("not_allowed", "A browser is never given the host's key. Use a code.")
        else:
            self._keys.check_host(peer.address, request.host_key or "")
            self._transaction.assign(peer, is_host=True, has_host_key=True)
        self._announce(peer)
        return replies.Done()

    def host_code(self, asker: Asker, request: ask.HostCode) -> replies.HostCode:
        """Not for a host by code, who could then stay one for ever."""
        if not asker.peer.has_host_key:
            raise Refusal("not_allowed", "Only a host who has the key in host.key can give a code.")
        return replies.HostCode(self._keys.new_code(), SECONDS_OF_A_CODE)

    def by_code(self) -> list[str]:
        return self._store.names(self._clock.date())

    def demote(self, player: int) -> None:
        self._store.remove(player)
        until = {other: date for other, date in self._until.items() if other != player}
        self._transaction.assign(self, _until=until)
        self.timers.update_after_commit(str(player))
        if (peer := self._online.peers.get(player)) and peer.is_host and not peer.has_host_key:
            self._transaction.assign(peer, is_host=False)
            self._announce(peer)

    def _announce(self, peer: Peer) -> None:
        if peer.player:
            self._outbox.push(peer, replies.Hosting(peer.is_host))
            self._online.announce(peer.player)

    def _expiry(self, owner: str) -> Wanted:
        if (until := self._until.get(player := int(owner))) is None:
            return {}
        return {until: (max(0, until - self._clock.date()), partial(self.demote, player))}
