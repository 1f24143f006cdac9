"""Being in a server's lobby."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour_client.games.catalogue import UNKNOWN
from parlour_client.net.connection import Connection
from parlour_client.visit.visit import Visit
from parlour_protocol import replies
from parlour_protocol.phrases import time_span
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Listing, Person, Reply, Said, State
from parlour_protocol.text import read_room_code

LINES_OF_CHAT = 20


class InLobby:
    def __init__(self, visit: Visit) -> None:
        self.page = replies.Lobby([], 0)
        self.after = 0
        self.unfinished: list[Listing] = []
        self.chat: list[Said] = []
        self._visit = visit
        self._connection = visit.connection

    @contextmanager
    def following(self, changed: Callable[[Reply | None], None]) -> Iterator[None]:
        def hear(reply: Reply | None) -> None:
            if isinstance(reply, replies.Lobby):
                self.page = reply
                self.chat = self.chat if reply.ref is None else reply.chat
            elif isinstance(reply, Said):
                self.chat = [*self.chat, reply][-LINES_OF_CHAT:]
            elif isinstance(reply, replies.Unsaid):
                self.chat = [line for line in self.chat if line.name != reply.name]
            changed(reply)

        stop_listening = self._connection.listen(hear)
        try:
            yield
        finally:
            stop_listening()

    async def find_unfinished(self) -> None:
        """But for slow games, which the connection keeps up to date."""
        self.unfinished = [room for room in await self._connection.unfinished() if not room.days]

    async def look(self, after: int | None = None) -> None:
        self.after = self.after if after is None else max(0, after)
        await self.find_unfinished()
        await self._visit.refresh_games()
        self.page = await self._connection.lobby(self.after)

    def doing(self, person: Person) -> str:
        """Such as "playing Craps in ABCD (host)"."""
        words: list[str] = [person.doing]
        if person.game:
            words += ["for"] * (person.doing == "waiting")
            words.append(self._visit.games.title_of(person.game))
        words += [f"in {person.room}"] * bool(person.room) + ["(host)"] * person.host
        return " ".join(words + ["(ignored)"] * (person.name in self._connection.ignoring))

    async def join(self, code: str, watch: bool = False, or_watch: bool = False) -> State:
        listed = {room.room: room.game for room in self.page.rooms + self.unfinished}
        game = listed.get(code := read_room_code(code))
        if game and game not in self._visit.games.playable:
            raise Refusal("no_game", UNKNOWN)
        try:
            return await self._connection.join(code, watch=watch)
        except Refusal as refusal:
            if watch or not or_watch or refusal.code != "room_full":
                raise
        return await self._connection.join(code, watch=True)


def has_a_seat(room: Listing) -> bool:
    return None in room.seats or room.joinable


def next_slow_game(connection: Connection) -> str | None:
    """The most urgent one, besides the present room, in which it is the player's turn."""
    here = connection.state and connection.state.room
    return next((r.room for r in connection.slow_games if r.your_turn and r.room != here), None)


def whose_turn(room: Listing) -> str:
    """Of one of the player's slow games."""
    if room.status == "waiting":
        return "waiting for a player"
    left = f", {time_span(room.time_left)} left" if room.time_left else ""
    return f"your turn{left}" if room.your_turn else "their turn"
