"""The public rooms and the people, kept up to date for those who look."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.lobby_changes import change_between
from parlour_protocol.replies import MOST_PEOPLE_LISTED, PAGE_ROWS
from parlour_server.core.core import Additions, Core
from parlour_server.core.dispatch import a_host, a_player, open_to
from parlour_server.core.peer import Caller, Peer
from parlour_server.lobby.store.chat import ChatStore
from parlour_server.players.requests.ignoring import Ignoring
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.seating import open_seats
from parlour_server.rooms.model.views import listing, person

SECONDS_BETWEEN_PUSHES = 0.5


class Reader(NamedTuple):
    request: ask.List
    page: replies.Lobby  # As last sent.


@dataclass
class Listing:
    core: Core
    rooms: LiveRooms
    lines: ChatStore
    ignoring: Ignoring

    def __post_init__(self) -> None:
        self.fields = Additions()
        self._readers: dict[Peer, Reader] = {}
        self._pushes = self.core.throttle(self._push)

    @open_to(a_player, a_host)
    def list_rooms(self, caller: Caller, request: ask.List) -> replies.Lobby:
        page, player = self._pages({request.after})[request.after], caller.peer.player
        self._remember(caller.peer, Reader(request, page))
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

    def _remember(self, peer: Peer, reader: Reader) -> None:
        """If the commit fails the page is never sent, and the next change must not rest on it."""
        before, self._readers[peer] = self._readers.get(peer), reader

        def undo() -> None:
            if self._readers.pop(peer, None) and before:
                self._readers[peer] = before

        self.core.transaction.on_undo(undo)

    def _pages(self, starts: set[int]) -> dict[int, replies.Lobby]:
        rooms = [room for room in self.rooms.listed() if room.status != "over" or open_seats(room)]
        peers = self.core.online.peers
        people = [
            person(peer.player, self.rooms.room_of(peer.player.id), peer.is_host)
            for peer in islice(peers.values(), MOST_PEOPLE_LISTED)
            if peer.player
        ]
        names = [each.name for each in people[:PAGE_ROWS]]
        shared = self.fields.added_to(
            replies.Lobby([], len(rooms), len(peers), names, people=people)
        )
        return {
            start: replace(
                shared,
                rooms=[listing(room) for room in rooms[start : start + PAGE_ROWS]],
                next=start + PAGE_ROWS if start + PAGE_ROWS < len(rooms) else None,
            )
            for start in starts
        }

    def _push(self) -> None:
        pages = self._pages({reader.request.after for reader in self._readers.values()})
        # Most readers hold the same page, so each change is worked out once.
        changes: dict[tuple[int, int], replies.LobbyChange | None] = {}
        for peer, (request, seen) in list(self._readers.items()):
            page, key = pages[request.after], (id(seen), request.after)
            if key not in changes:
                changes[key] = None if page == seen else change_between(seen, page)
            if change := changes[key]:
                self._remember(peer, Reader(request, page))
                self.core.outbox.push(peer, change if request.changes else page)
