"""The list of public rooms, kept up to date for those who look at it."""

from itertools import islice

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.replies import PAGE_ROWS
from parlour_server.room.room import Room
from parlour_server.room.views import listing
from parlour_server.runtime.clock import Clock, Timer
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.runtime.transaction import Transaction

SECONDS_BETWEEN_PUSHES = 0.5


class Lobby:
    def __init__(
        self,
        rooms: LiveRooms,
        online: Online,
        transaction: Transaction,
        outbox: Outbox,
        clock: Clock,
    ) -> None:
        self._rooms = rooms
        self._online = online
        self._transaction = transaction
        self._outbox = outbox
        self._clock = clock
        self._readers: dict[Peer, tuple[int, replies.Lobby]] = {}  # Which page, as last sent.
        self._timer: Timer | None = None

    def list_rooms(self, asker: Asker, request: ask.List) -> replies.Lobby:
        page = self._page(request.after, self.listed())
        self._readers[asker.peer] = request.after, page
        return page

    def listed(self) -> list[Room]:
        """Waiting rooms first, then those with a free seat; the oldest first among equals."""
        rooms = [r for r in self._rooms.by_code.values() if not r.record.private]
        rooms = [room for room in rooms if room.parked_by() is None]
        return sorted(rooms, key=lambda r: (r.status != "waiting", all(r.record.seats), r.id))

    def unfollow(self, peer: Peer) -> None:
        if reader := self._readers.pop(peer, None):
            self._transaction.on_undo(
                lambda: peer.player and self._readers.setdefault(peer, reader)
            )

    def changed(self, _: object = None) -> None:
        if self._readers and self._timer is None:
            self._timer = self._clock.call_later(
                SECONDS_BETWEEN_PUSHES, lambda: self._transaction.run(self._push)
            )

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _page(self, after: int, rooms: list[Room]) -> replies.Lobby:
        end, peers = after + PAGE_ROWS, self._online.peers
        rows = [listing(room) for room in rooms[after:end]]
        names = [peer.player.name for peer in islice(peers.values(), PAGE_ROWS) if peer.player]
        return replies.Lobby(rows, len(rooms), len(peers), names, end if end < len(rooms) else None)

    def _push(self) -> None:
        self._timer, rooms = None, self.listed()
        pages = {
            after: self._page(after, rooms) for after in {a for a, _ in self._readers.values()}
        }
        for peer, (after, seen) in self._readers.items():
            if pages[after] != seen:
                self._readers[peer] = after, pages[after]
                self._outbox.push(peer, pages[after])
