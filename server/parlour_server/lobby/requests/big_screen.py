"""What a TV across the room is sent. It has no name, so it gets only what anyone may see."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Additions, Core
from parlour_server.core.dispatch import anyone, open_to
from parlour_server.core.peer import Caller, Peer
from parlour_server.players.keys import Keys
from parlour_server.results.requests.periods import Periods
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.room import Room
from parlour_server.rooms.model.views import listing, onlooker_state

MOST_BOARDS = 6
BOARDS_BESIDE_A_TOURNAMENT = 4
MOST_OTHER_ROOMS = 4
# The rooms tell no one of a mere move, so while there is a screen they are polled.
SECONDS_BETWEEN_POLLS = 0.25
SECONDS_BETWEEN_TABLES = 2
SECONDS_OF_A_RESULT = 20


@dataclass
class BigScreen:
    core: Core
    rooms: LiveRooms
    periods: Periods
    keys: Keys

    def __post_init__(self) -> None:
        self.fields = Additions()
        self.rank_of: Callable[[Room], float] = lambda _: inf  # Of the best player in a tournament.
        self._screens: dict[Peer, replies.Screen] = {}  # As last sent.
        self._tonight: replies.Tonight | None = None
        self._read_at = 0.0  # When that is next read.
        self._ended_at: dict[str, float] = {}  # By room, when its game was first seen to be over.
        self._polls = self.core.throttle(self._push)

    @open_to(anyone)
    def screen(self, caller: Caller, request: ask.Screen) -> replies.Screen:
        peer = caller.peer
        if peer not in self._screens and len(self._screens) >= self.core.limits.screens:
            raise Refusal(
                "server_full", f"There are {self.core.limits.screens} big screens already."
            )
        if not (peer.player or self.keys.opens_screen(peer.address, request.key)):
            return replies.Screen(locked=True)
        peer.is_screen = True
        self._screens[peer] = self._picture()
        self._polls.within(SECONDS_BETWEEN_POLLS)
        return self._screens[peer]

    def unfollow(self, peer: Peer) -> None:
        self._screens.pop(peer, None)

    def _push(self) -> None:
        if self._screens:
            self._polls.within(SECONDS_BETWEEN_POLLS)
            picture = self._picture()
            for peer, seen in self._screens.items():
                if picture != seen:
                    self._screens[peer] = picture
                    self.core.outbox.push(peer, picture)

    def _take_table(self, tonight: replies.Tonight | None) -> None:
        self._tonight, self._read_at = tonight, self.core.clock.now() + SECONDS_BETWEEN_TABLES

    def _interest(self, room: Room) -> tuple[bool, float, int, int]:
        return not room.running, self.rank_of(room), -len(room.people()), room.id

    def _picture(self) -> replies.Screen:
        now, rooms = self.core.clock.now(), self.rooms.listed()
        if now >= self._read_at:
            self._read_at = inf  # Until this reading is done.
            self.core.read_apart(self.periods.reading_tonight(), self._take_table)
        over = (room.code for room in rooms if room.status == "over")
        self._ended_at = {code: self._ended_at.get(code, now) for code in over}
        rooms = [r for r in rooms if now < self._ended_at.get(r.code, now) + SECONDS_OF_A_RESULT]
        picture = self.fields.added_to(
            replies.Screen(tonight=self._tonight, online=len(self.core.online.peers))
        )
        most = BOARDS_BESIDE_A_TOURNAMENT if picture.tournament else MOST_BOARDS
        boards = sorted(filter(_is_worth_a_board, rooms), key=self._interest)[:most]
        shown = {room.code for room in boards}
        others = [
            r for r in rooms if not (r.code in shown or r.record.outcome or r.record.tournament)
        ]
        return replace(
            picture,
            boards=[onlooker_state(room, now) for room in sorted(boards, key=lambda room: room.id)],
            rooms=[listing(room) for room in others[:MOST_OTHER_ROOMS]],
        )


def _is_worth_a_board(room: Room) -> bool:
    if room.game.about.kind == "table":
        return any(room.record.seats)
    is_whole = all(room.record.seats) or room.record.tournament is not None
    return room.game.two_sided and room.status != "waiting" and is_whole
