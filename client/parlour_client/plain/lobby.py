"""A server's lobby in plain mode."""

from collections.abc import Awaitable
from contextlib import suppress

from parlour_client.connection import Connection
from parlour_client.game_flags import read_game
from parlour_client.games import game_named, players_of, title_of
from parlour_client.games.words import RULES
from parlour_client.plain.console import Console
from parlour_client.plain.orders import Done, Order, done, obey
from parlour_client.plain.records import PlainRecords
from parlour_client.plain.room import be_in_room
from parlour_client.profile import Profile
from parlour_protocol import replies, requests


class PlainLobby:
    def __init__(self, console: Console, connection: Connection, profile: Profile) -> None:
        self._console = console
        self._connection = connection
        self._profile = profile

    def orders(self) -> dict[str, Order]:
        return {
            "list": Order("show who is online, and the rooms", self.list),
            "match": Order(
                "join someone who waits for a game, or wait", self._match, "GAME [casino]"
            ),
            "new": Order("make a room; see new GAME --help", self._new, "GAME [FLAGS]"),
            "play": Order("play solo; see play GAME --help", self.play, "GAME [FLAGS]"),
            "join": Order("sit down in a room, or continue one", self.join, "CODE"),
            "watch": Order("watch a room", self._watch, "CODE"),
            **PlainRecords(self._console, self._connection, self._profile).orders(),
            "quit": Order("leave", done),
        }

    async def stay(self, orders: dict[str, Order]) -> None:
        with suppress(Done):
            while True:
                self._console.say(f"What now? ({', '.join(orders)}, help)")
                await obey(self._console, await self._console.read(), orders)

    async def list(self, _: str = "") -> None:
        page = await self._connection.lobby()
        rooms = page.rooms
        self._console.say(f"Online ({page.online}): {', '.join(page.names)}")
        while page.next:
            page = await self._connection.lobby(page.next)
            rooms += page.rooms
        self._console.say(*[_row(room) for room in rooms] or ["There are no rooms yet."])
        await self.unfinished()

    async def unfinished(self, _: str = "") -> None:
        own = await self._connection.ask(requests.Unfinished(), replies.Unfinished)
        self._console.say(*(f"Unfinished: {_row(room)}" for room in own.rooms))

    async def enter(self, request: Awaitable[object]) -> None:
        await request
        await be_in_room(self._console, self._connection, self._profile)

    async def join(self, code: str) -> None:
        await self.enter(self._connection.join(code[:32]))

    async def play(self, line: str) -> None:
        if setup := read_game(line, with_friends=False):
            await self.enter(setup.create(self._connection))

    async def _new(self, line: str) -> None:
        if setup := read_game(line, with_friends=True):
            await self.enter(setup.create(self._connection))

    async def _watch(self, code: str) -> None:
        await self.enter(self._connection.join(code[:32], watch=True))

    async def _match(self, line: str) -> None:
        words, options = line.lower().replace(",", " ").replace("--rules", "").split(), {}
        for rules in set(words) & set(RULES.choices):
            words.remove(rules)
            options = {RULES.name: rules}
        await self.enter(self._connection.match(game_named("".join(words)), options=options))


def _row(room: replies.Listing) -> str:
    title, players = title_of(room.game, room.options), players_of(room.game, room.seats)
    return f"{room.room}: {title}, {room.status}, {players}"
