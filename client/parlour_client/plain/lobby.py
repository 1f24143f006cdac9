"""A server's lobby in plain mode."""

from collections.abc import Awaitable
from contextlib import suppress

from parlour_client.plain.console import Console
from parlour_client.plain.inviting import inviting_verbs
from parlour_client.plain.records import PlainRecords
from parlour_client.plain.room import be_in_room
from parlour_client.plain.verbs import Done, Verb, done, run_line
from parlour_client.visit.game_flags import read_game
from parlour_client.visit.lobby import InLobby
from parlour_client.visit.visit import Visit
from parlour_protocol.replies import Listing


class PlainLobby:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console = console
        self._visit = visit
        self._games = visit.games
        self._lobby = InLobby(visit)
        self._play_verb = Verb("play solo; see play GAME --help", self._play, "GAME [FLAGS]")

    async def stay(self) -> None:
        await be_in_room(self._console, self._visit)
        await self._list()
        await self._take_lines(
            list=Verb("show who is online, and the rooms", self._list),
            match=Verb("join someone who waits for a game, or wait", self._match, "GAME [RULES]"),
            new=Verb("make a room; see new GAME --help", self._new, "GAME [FLAGS]"),
            play=self._play_verb,
            join=Verb("sit down in a room, or continue one", self.join, "CODE"),
            watch=Verb("watch a room", self._watch, "CODE"),
            **inviting_verbs(self._console, self._visit),
        )

    async def stay_alone(self) -> None:
        """On the solo server."""
        say, games = self._console.say, ", ".join(self._games.playable)
        say(f"Parlour. Hello, {self._visit.user.name}. The games are: {games}.")
        say("To play with friends, run parlour host --plain or parlour join --plain.")
        await self._lobby.find_unfinished()
        say(*(f"Unfinished: {self._row(room)}" for room in self._lobby.unfinished))
        go_on = Verb("go on with an unfinished game", self.join, "CODE")
        await self._take_lines(play=self._play_verb, **{"continue": go_on})

    async def join(self, code: str) -> None:
        await self._enter(self._lobby.join(code))

    async def _take_lines(self, **verbs: Verb) -> None:
        verbs |= PlainRecords(self._console, self._visit).verbs() | {"quit": Verb("leave", done)}
        with suppress(Done):
            while True:
                self._console.say(f"What now? ({', '.join(verbs)}, help)")
                await run_line(self._console, await self._console.read(), verbs)

    async def _list(self, _: str = "") -> None:
        lobby, say = self._lobby, self._console.say
        await lobby.look(0)
        rooms = list(lobby.page.rooms)
        say(f"Online ({lobby.page.online}): {', '.join(lobby.page.names)}")
        while lobby.page.next:
            await lobby.look(lobby.page.next)
            rooms += lobby.page.rooms
        say(*[self._row(room) for room in rooms] or ["There are no rooms yet."])
        say(*(f"Unfinished: {self._row(room)}" for room in lobby.unfinished))

    async def _enter(self, request: Awaitable[object]) -> None:
        await request
        await be_in_room(self._console, self._visit)

    async def _play(self, line: str) -> None:
        if setup := read_game(self._games, line, with_friends=False):
            await self._enter(setup.create(self._visit.connection))

    async def _new(self, line: str) -> None:
        if setup := read_game(self._games, line, with_friends=True):
            await self._enter(setup.create(self._visit.connection))

    async def _watch(self, code: str) -> None:
        await self._enter(self._lobby.join(code, watch=True))

    async def _match(self, line: str) -> None:
        await self._enter(self._lobby.match(*self._games.variant_named(line)))

    def _row(self, room: Listing) -> str:
        title = self._games.title_of(room.game, room.options)
        return (
            f"{room.room}: {title}, {room.status}, {self._games.players_of(room.game, room.seats)}"
        )
