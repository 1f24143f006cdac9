"""The public rooms, the people and the tournaments, kept up to date for those who look."""

from itertools import islice

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.replies import MOST_PEOPLE_LISTED, PAGE_ROWS
from parlour_server.room.room import Room
from parlour_server.room.views import listing, person
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.live_tournaments import LiveTournaments
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.runtime.throttle import Throttle
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.talk import Talk
from parlour_server.tournament import views

SECONDS_BETWEEN_PUSHES = 0.5


class Lobby:
    def __init__(
        self,
        rooms: LiveRooms,
        tournaments: LiveTournaments,
        online: Online,
        talk: Talk,
        transaction: Transaction,
        outbox: Outbox,
        clock: Clock,
    ) -> None:
        self._rooms = rooms
        self._tournaments = tournaments
        self._online = online
        self._talk = talk
        self._transaction = transaction
        self._outbox = outbox
        self._readers: dict[Peer, tuple[int, replies.Lobby]] = {}  # Which page, as last sent.
        self._pushes = Throttle(clock, transaction, self._push)

    def list_rooms(self, asker: Asker, request: ask.List) -> replies.Lobby:
        page, player = self._page(request.after, self.listed()), asker.peer.player
        self._readers[asker.peer] = request.after, page
        return replace(page, chat=self._talk.lobby_lines(player.id)) if player else page

    def listed(self) -> list[Room]:
        """Waiting rooms first, then those with a free seat; the oldest first among equals."""
        rooms = [r for r in self._rooms.by_code.values() if not r.record.private]
        rooms = [room for room in rooms if room.parked_by() is None]
        return sorted(rooms, key=lambda r: (r.status != "waiting", all(r.record.seats), r.id))

    def readers(self) -> list[int]:
        return [peer.player.id for peer in self._readers if peer.player]

    def unfollow(self, peer: Peer) -> None:
        if reader := self._readers.pop(peer, None):
            self._transaction.on_undo(
                lambda: peer.player and self._readers.setdefault(peer, reader)
            )

    def changed(self, *_: object) -> None:
        if self._readers:
            self._pushes.within(SECONDS_BETWEEN_PUSHES)

    def stop(self) -> None:
        self._pushes.cancel()

    def _page(self, after: int, rooms: list[Room]) -> replies.Lobby:
        end, peers = after + PAGE_ROWS, self._online.peers
        people = [
            person(peer.player, self._rooms.room_of(peer.player.id), peer.is_host)
            for peer in islice(peers.values(), MOST_PEOPLE_LISTED)
            if peer.player
        ]
        return replies.Lobby(
            rooms=[listing(room) for room in rooms[after:end]],
            total=len(rooms),
            online=len(peers),
            names=[each.name for each in people[:PAGE_ROWS]],
            next=end if end < len(rooms) else None,
            people=people,
            tournaments=[views.listing(id, t.record) for id, t in self._tournaments.by_id.items()],
        )

    def _push(self) -> None:
        rooms = self.listed()
        pages = {
            after: self._page(after, rooms) for after in {a for a, _ in self._readers.values()}
        }
        for peer, (after, seen) in self._readers.items():
            if pages[after] != seen:
                self._readers[peer] = after, pages[after]
                self._outbox.push(peer, pages[after])
