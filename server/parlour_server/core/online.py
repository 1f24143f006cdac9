"""Who is connected now."""

from collections.abc import Callable
from math import inf

from parlour_protocol.replies import Reply
from parlour_server.core.clock import Clock
from parlour_server.core.outbox import Outbox
from parlour_server.core.peer import Peer, Player

SECONDS_TO_NOTICE_AN_OUTAGE = 10


class Online:
    def __init__(self, outbox: Outbox, clock: Clock) -> None:
        self.peers: dict[int, Peer] = {}  # By player.
        self.on_change: list[Callable[[Player], None]] = []  # Told inside the commit.
        self.addresses: dict[int, str] = {}  # By player, of all who have come since the start.
        self._outbox = outbox
        self._clock = clock
        self._cut_off_at: dict[int, float] = {}  # By player, of those who were dropped for silence.

    def tell(self, player: int, reply: Reply) -> None:
        """In a room or outside any. Someone who is not connected misses it."""
        if peer := self.peers.get(player):
            self._outbox.push(peer, reply)

    def is_silent(self, player: int) -> bool:
        """Also just after being dropped for that, since an outage's links are dropped by turns."""
        if peer := self.peers.get(player):
            return peer.is_silent()
        return self._clock.now() < self._cut_off_at.get(player, -inf) + SECONDS_TO_NOTICE_AN_OUTAGE

    def are_most_silent(self) -> bool:
        silent = sum(peer.is_silent() for peer in self.peers.values())
        return silent > max(1, len(self.peers) - silent)

    def add(self, peer: Peer, player: Player) -> None:
        peer.player, self.peers[player.id] = player, peer
        self.addresses[player.id] = peer.address

    def remove(self, peer: Peer) -> None:
        if peer.player:
            if peer.is_silent():
                self._cut_off_at[peer.player.id] = self._clock.now()
            del self.peers[peer.player.id]
            peer.player = None

    def announce(self, player: Player) -> None:
        for listener in self.on_change:
            listener(player)
