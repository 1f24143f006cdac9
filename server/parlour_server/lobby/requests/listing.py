"""The public rooms and the people, kept up to date for those who look."""

from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.replies import MOST_PEOPLE_LISTED, PAGE_ROWS
from parlour_server.core.core import Additions, Core
from parlour_server.core.dispatch import a_host, a_player, open_to
from parlour_server.core.peer import Caller, Peer
from parlour_server.lobby.store.chat import ChatStore
from parlour_server.players.requests.ignoring import Ignoring
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.room import Room
from parlour_server.rooms.model.seating import open_seats
from parlour_server.rooms.model.views import listing, person

SECONDS_BETWEEN_PUSHES = 0.5


@dataclass
class Listing:
    core: Core
    rooms: LiveRooms
    lines: ChatStore
    ignoring: Ignoring

    def __post_init__(self) -> None:
        self.fields = Additions()
        self._readers: dict[Peer, tuple[int, replies.Lobby]] = {}  # Which page, as last sent.
        self._pushes = self.core.throttle(self._push)

    @open_to(a_player, a_host)
    def list_rooms(self, caller: Caller, request: ask.List) -> replies.Lobby:
        page, player = self._page(request.after, self._rooms()), caller.peer.player
        self._readers[caller.peer] = request.after, page
        lines = [replies.Said(*row) for row in self.lines.lines()]
        return replace(page, chat=self.ignoring.heard_by(player.id, lines)) if player else page

    def readers(self) -> list[int]:
        return [peer.player.id for peer in self._readers if peer.player]

    def unfollow(self, peer: Peer) -> None:
        if reader := self._readers.pop(peer, None):
            self.core.transaction.on_undo(
                lambda: peer.player and self._readers.setdefault(peer, reader)
            )

    def changed(self, *_: object) -> None:
        if self._readers:
            self._pushes.within(SECONDS_BETWEEN_PUSHES)

    def _rooms(self) -> list[Room]:
        return [room for room in self.rooms.listed() if room.status != "over" or open_seats(room)]

    def _page(self, after: int, rooms: list[Room]) -> replies.Lobby:
        end, peers = after + PAGE_ROWS, self.core.online.peers
        people = [
            person(peer.player, self.rooms.room_of(peer.player.id), peer.is_host)
            for peer in islice(peers.values(), MOST_PEOPLE_LISTED)
            if peer.player
        ]
        page = replies.Lobby(
            rooms=[listing(room) for room in rooms[after:end]],
            total=len(rooms),
            online=len(peers),
            names=[each.name for each in people[:PAGE_ROWS]],
            next=end if end < len(rooms) else None,
            people=people,
        )
        return self.fields.added_to(page)

    def _push(self) -> None:
        rooms = self._rooms()
        pages = {
            after: self._page(after, rooms) for after in {a for a, _ in self._readers.values()}
        }
        for peer, (after, seen) in self._readers.items():
            if pages[after] != seen:
                self._readers[peer] = after, pages[after]
                self.core.outbox.push(peer, pages[after])
