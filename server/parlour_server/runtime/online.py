"""Who is connected now."""

from collections.abc import Callable

from parlour_protocol.replies import Reply
from parlour_server.runtime.outbox import Outbox, Peer
from parlour_server.store.players import Player


class Online:
    def __init__(self, outbox: Outbox) -> None:
        self.peers: dict[int, Peer] = {}  # By player.
        self.on_change: list[Callable[[Player], None]] = []  # Told inside the commit.
        self.addresses: dict[int, str] = {}  # By player, of all who have come since the start.
        self._outbox = outbox

    def tell(self, player: int, reply: Reply) -> None:
        """In a room or outside any. Someone who is not connected misses it."""
        if peer := self.peers.get(player):
            self._outbox.push(peer, reply)

    def add(self, peer: Peer, player: Player) -> None:
        peer.player, self.peers[player.id] = player, peer
        self.addresses[player.id] = peer.address

    def remove(self, peer: Peer) -> None:
        if peer.player:
            del self.peers[peer.player.id]
            peer.player = None

    def announce(self, player: Player) -> None:
        for listener in self.on_change:
            listener(player)
