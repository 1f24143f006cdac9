"""What a TV across the room is sent. It has no name, so it gets only what anyone may see."""

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.limits import Limits
from parlour_server.room.room import Room
from parlour_server.room.views import listing, onlooker_state
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_tournaments import LiveTournaments
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.runtime.throttle import Throttle
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.evening import Evening
from parlour_server.service.keys import Keys
from parlour_server.service.lobby import Lobby
from parlour_server.service.tournament_feed import TournamentFeed

MOST_BOARDS = 6
MOST_OTHER_ROOMS = 4
# The rooms tell no one of a mere move, so while there is a screen they are looked at.
SECONDS_BETWEEN_LOOKS = 0.25
SECONDS_BETWEEN_TABLES = 2
SECONDS_OF_A_RESULT = 20


class BigScreen:
    def __init__(
        self,
        lobby: Lobby,
        tournaments: LiveTournaments,
        feed: TournamentFeed,
        evening: Evening,
        online: Online,
        keys: Keys,
        transaction: Transaction,
        outbox: Outbox,
        clock: Clock,
        limits: Limits,
    ) -> None:
        self._lobby = lobby
        self._tournaments = tournaments
        self._feed = feed
        self._evening = evening
        self._online = online
        self._keys = keys
        self._outbox = outbox
        self._clock = clock
        self._limits = limits
        self._screens: dict[Peer, replies.Screen] = {}  # As last sent.
        self._tonight: tuple[float, replies.Tonight] | None = None  # With when it was read.
        self._ended_at: dict[str, float] = {}  # By room, when its game was first seen to be over.
        self._looks = Throttle(clock, transaction, self._push)

    def screen(self, asker: Asker, request: ask.Screen) -> replies.Screen:
        peer = asker.peer
        if peer not in self._screens and len(self._screens) >= self._limits.screens:
            raise Refusal("server_full", f"There are {self._limits.screens} big screens already.")
        if not (peer.player or self._keys.opens_screen(peer.address, request.key)):
            return replies.Screen(locked=True)
        peer.is_screen = True
        self._screens[peer] = self._picture()
        self._looks.within(SECONDS_BETWEEN_LOOKS)
        return self._screens[peer]

    def unfollow(self, peer: Peer) -> None:
        self._screens.pop(peer, None)

    def stop(self) -> None:
        self._looks.cancel()

    def _push(self) -> None:
        if self._screens:
            self._looks.within(SECONDS_BETWEEN_LOOKS)
            picture = self._picture()
            for peer, seen in self._screens.items():
                if picture != seen:
                    self._screens[peer] = picture
                    self._outbox.push(peer, picture)

    def _picture(self) -> replies.Screen:
        now, rooms = self._clock.now(), self._lobby.listed()
        if self._tonight is None or now >= self._tonight[0] + SECONDS_BETWEEN_TABLES:
            self._tonight = now, self._evening.so_far()
        rooms = [room for room in rooms if room.is_followed()]
        over = (room.code for room in rooms if room.status == "over")
        self._ended_at = {code: self._ended_at.get(code, now) for code in over}
        rooms = [r for r in rooms if now < self._ended_at.get(r.code, now) + SECONDS_OF_A_RESULT]
        boards = sorted(filter(_is_worth_a_board, rooms), key=_interest)[:MOST_BOARDS]
        shown = {room.code for room in boards}
        others = [room for room in rooms if room.code not in shown and room.status != "over"]
        return replies.Screen(
            [onlooker_state(room, now) for room in sorted(boards, key=lambda room: room.id)],
            [listing(room) for room in others[:MOST_OTHER_ROOMS]],
            self._tournament(),
            self._tonight[1],
            len(self._online.peers),
        )

    def _tournament(self) -> replies.Tournament | None:
        """The largest that is being played, or else open; failing that, the last that was won."""
        live = self._tournaments.by_id.values()
        shown = max(
            live, key=lambda t: (t.record.status == "playing", len(t.record.entrants)), default=None
        )
        if shown is None and (latest := self._evening.champions(1)):
            shown = self._tournaments.find(latest[0].id)
        return self._feed.view(shown) if shown else None


def _is_worth_a_board(room: Room) -> bool:
    is_whole = all(room.record.seats) or room.record.tournament is not None
    return room.game.two_sided and room.status != "waiting" and is_whole


def _interest(room: Room) -> tuple[bool, bool, int, int]:
    return not room.running, room.record.tournament is None, -len(room.people()), room.id
