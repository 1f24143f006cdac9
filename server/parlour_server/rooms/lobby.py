"""The list of public rooms, kept up to date for those who look at it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from parlour_protocol.replies import PAGE_ROWS, Lobby
from parlour_server.rooms.clock import Clock, Timer
from parlour_server.rooms.post import Link, Post
from parlour_server.rooms.room import Room
from parlour_server.rooms.snapshot import listing

SECONDS_BETWEEN_PUSHES = 0.5


@dataclass
class _Reader:
    after: int
    seen: Lobby


class Noticeboard:
    def __init__(
        self, rooms: Mapping[str, Room], online: Mapping[int, Link], post: Post, clock: Clock
    ) -> None:
        self._rooms = rooms
        self._online = online
        self._post = post
        self._clock = clock
        self._readers: dict[Link, _Reader] = {}
        self._timer: Timer | None = None

    def listed(self) -> list[Room]:
        """Waiting rooms first, then those with a free seat; the oldest first among equals."""
        rooms = [r for r in self._rooms.values() if not r.record.private and r.parked_by() is None]
        return sorted(rooms, key=lambda r: (r.status != "waiting", all(r.record.seats), r.id))

    def page(self, after: int, rooms: list[Room]) -> Lobby:
        end = after + PAGE_ROWS
        rows = [listing(room) for room in rooms[after:end]]
        links = islice(self._online.values(), PAGE_ROWS)
        names = [link.player.name for link in links if link.player]
        return Lobby(
            rows, len(rooms), len(self._online), names, next=end if end < len(rooms) else None
        )

    def follow(self, link: Link, after: int, seen: Lobby) -> None:
        self._readers[link] = _Reader(after, seen)

    def unfollow(self, link: Link) -> None:
        self._readers.pop(link, None)

    def changed(self) -> None:
        if self._readers and self._timer is None:
            self._timer = self._clock.call_later(SECONDS_BETWEEN_PUSHES, self._push)

    def _push(self) -> None:
        self._timer = None
        rooms = self.listed()
        pages = {
            after: self.page(after, rooms) for after in {r.after for r in self._readers.values()}
        }
        for link, reader in self._readers.items():
            if pages[reader.after] != reader.seen:
                reader.seen = pages[reader.after]
                self._post.push(link, reader.seen)
