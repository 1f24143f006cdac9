"""A server's lobby in plain mode."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress

from parlour_client.net.link import LinkLost
from parlour_client.plain.challenges import PlainPeople
from parlour_client.plain.console import Console
from parlour_client.plain.inviting import inviting_verbs
from parlour_client.plain.names import PlainNames
from parlour_client.plain.players import host_verbs
from parlour_client.plain.results import PlainRecords
from parlour_client.plain.rooms import be_in_room
from parlour_client.plain.study import PlainStudy
from parlour_client.plain.tournaments import PlainTournaments
from parlour_client.plain.verbs import Done, Verb, done, listed, read_unless, run_line, unlisted
from parlour_client.visit import tournaments
from parlour_client.visit.game_flags import read_game
from parlour_client.visit.lobby import InLobby, next_slow_game, whose_turn
from parlour_client.visit.news import News
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Approval, Challenge, Listing, PinOffer, Reply


class PlainLobby:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console = console
        self._visit = visit
        self._games = visit.games
        self._connection = visit.connection
        self._lobby = InLobby(visit)
        self._people = PlainPeople(console, visit)
        self._last_heard = 0
        self._shown_room = ""  # One that the player is still in, yet is done with.
        self._is_online = True
        self._looking: asyncio.Task[None] | None = None
        self._play_verb = Verb("play solo; see play GAME --help", self._play, "GAME [FLAGS]")

    @contextmanager
    def following(self) -> Iterator[None]:
        with self._lobby.following(self._hear), News(self._visit).following(self._console.say):
            yield

    async def visit_room(self, code: str) -> None:
        """Only that room, unless the server seats the player in another."""
        await self.join(code)
        if self._is_seated():
            await self.stay()

    async def stay(self) -> None:
        for waiting in [
            *self._connection.challenges.values(),
            *self._connection.approvals.values(),
        ]:
            self._hear(waiting)
        await self._be_in_room()
        await self._list()
        gathering = {
            "say": Verb("talk to the lobby", self._connection.say, "TEXT"),
            "people": Verb("show who is here, and what they are doing", self._list_people),
            **self._anywhere(),
            "wait": Verb("for scripts: wait for a game or a challenge", self._wait, "", False),
        }
        await self._take_lines(
            list=Verb("show who is online, and the rooms", self._list),
            match=Verb("join someone who waits for a game, or wait", self._match, "GAME [RULES]"),
            new=Verb("make a room; see new GAME --help", self._new, "GAME [FLAGS]"),
            play=self._play_verb,
            join=Verb("sit down in a room, or continue one", self.join, "CODE"),
            watch=Verb("watch a room", self._watch, "CODE"),
            **gathering if self._visit.has_others else {},
            **inviting_verbs(self._console, self._visit),
        )

    async def stay_alone(self) -> None:
        """On the solo server."""
        say, games = self._console.say, ", ".join(self._games.playable)
        say(f"Parlour. Hello, {self._visit.user.name}. The games are: {games}.")
        say("To play with friends, run parlour host --plain or parlour join --plain.")
        self._shown_room = self._connection.state.room if self._connection.state else ""
        await self._lobby.find_unfinished()
        say(*(f"Unfinished: {self._row(room)}" for room in self._lobby.unfinished))
        go_on = Verb("go on with an unfinished game", self.join, "CODE")
        await self._take_lines(play=self._play_verb, **{"continue": go_on})

    async def join(self, code: str) -> None:
        await self._enter(self._lobby.join(code))

    async def _take_lines(self, **verbs: Verb) -> None:
        verbs |= PlainRecords(self._console, self._visit).verbs()
        verbs |= PlainStudy(self._console, self._visit).verbs() | {"quit": Verb("leave", done)}
        prompt = f"What now? ({listed(verbs)}, help)"
        with suppress(Done):
            while True:
                while self._is_seated():
                    await self._be_in_room()
                self._console.say(prompt)
                prompt = "What now?"
                line = await read_unless(self._console, self._connection, self._is_seated)
                if line is not None:
                    await run_line(self._console, line, verbs)

    def _anywhere(self) -> dict[str, Verb]:
        """The verbs that work in a room too."""
        if not self._visit.has_others:
            return {}
        console, visit = self._console, self._visit
        verbs = self._people.verbs() | PlainTournaments(console, visit).verbs()
        verbs["next"] = Verb("go to the next slow game that waits for you", self._next, "", False)
        return verbs | host_verbs(console, visit) | PlainNames(console, visit).verbs()

    async def _next(self, _: str) -> None:
        if (code := next_slow_game(self._connection)) is None:
            raise ValueError("No other slow game is waiting for your move.")
        await self._connection.join(code)

    def _is_seated(self) -> bool:
        state = self._connection.state
        return bool(state and state.room != self._shown_room)

    def _hear(self, reply: Reply | None) -> None:
        if isinstance(reply, Challenge):
            self._people.announce(reply)
        elif isinstance(reply, Approval):
            self._console.say(f"{reply.text} Type approve or refuse.")
        elif isinstance(reply, PinOffer) and self._console.is_person:
            self._console.say(f"{phrase('pin.offer')} If so, type pin.")
        for line in self._lobby.chat:
            if line.id > self._last_heard:
                self._last_heard = line.id
                self._console.say(f"{line.name}: {line.text}")
        was_online, self._is_online = self._is_online, self._connection.online
        if self._is_online and not was_online and self._connection.state is None:
            self._looking = asyncio.create_task(self._look_again())

    async def _be_in_room(self) -> None:
        if state := self._connection.state:
            self._shown_room = state.room
            await be_in_room(self._console, self._visit, unlisted(self._anywhere()))
            if self._connection.state is None:
                self._shown_room = ""
                await self._look_again()

    async def _look_again(self) -> None:
        """Or the lobby's chat would not be sent."""
        if self._visit.has_others and self._connection.online:
            with suppress(LinkLost):
                await self._lobby.look(0)

    async def _wait(self, _: str) -> None:
        """Until there is something to answer, or nothing left to wait for."""
        connection = self._connection

        def is_expecting() -> bool:
            entered = any("withdraw" in each.can for each in connection.followed.values())
            return entered or bool(connection.challenges)

        def is_called() -> bool:
            challengers = {each.by for each in connection.challenges.values()} - {connection.name}
            return self._is_seated() or bool(challengers) or (was_expecting and not is_expecting())

        was_expecting = is_expecting()
        if was_expecting or not connection.followed:
            await connection.wait_until(is_called)

    async def _list_people(self, _: str) -> None:
        await self._lobby.look(0)
        for person in self._lobby.page.people:
            self._console.say(f"{person.name}: {self._lobby.doing(person)}")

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
        say(*(f"Slow: {self._row(r)}, {whose_turn(r)}" for r in self._connection.slow_games))
        say(*["Type next to go to your move."] * bool(next_slow_game(self._connection)))
        for each in lobby.page.tournaments:
            title = tournaments.title(self._games, each)
            say(f"Tournament {each.id}: {title}, {each.summary}")

    async def _enter(self, request: Awaitable[object]) -> None:
        await request
        await self._be_in_room()

    async def _play(self, line: str) -> None:
        if setup := read_game(self._games, line, with_friends=False):
            await self._enter(setup.create(self._visit.connection))

    async def _new(self, line: str) -> None:
        if setup := read_game(self._games, line, with_friends=True):
            await self._enter(setup.create(self._visit.connection))

    async def _watch(self, code: str) -> None:
        await self._enter(self._lobby.join(code, watch=True))

    async def _match(self, line: str) -> None:
        game, options = self._games.variant_named(line)
        await self._enter(self._connection.match(game, options=options))

    def _row(self, room: Listing) -> str:
        title = self._games.title_of(room.game, room.options)
        return (
            f"{room.room}: {title}, {room.status}, {self._games.players_of(room.game, room.seats)}"
        )
