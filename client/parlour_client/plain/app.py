"""Plain mode, from its command to its end."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count

from parlour_client.commands import Command
from parlour_client.connection import Connection
from parlour_client.dial import CannotConnect
from parlour_client.games import GAMES
from parlour_client.local_server import LocalServer
from parlour_client.machine import Machine
from parlour_client.nearby import look_around, why_none_found
from parlour_client.plain.console import Console
from parlour_client.plain.lobby import PlainLobby
from parlour_client.plain.orders import Order
from parlour_client.plain.room import be_in_room
from parlour_client.player import Player
from parlour_protocol.refusal import Refusal


async def run_plain(command: Command, player: Player, machine: Machine) -> None:
    console = Console(command.ascii)
    with suppress(EOFError), console.attached():
        await PlainApp(console, command, player, machine).obey()


class PlainApp:
    def __init__(
        self, console: Console, command: Command, player: Player, machine: Machine
    ) -> None:
        self._command = command
        self._machine = machine
        self._player = player
        self._console = console

    async def obey(self) -> None:
        command, player = self._command, self._player
        if player.profile.trouble:
            self._console.say(player.profile.trouble)
        await self._settle_name()
        if command.setup:
            async with self._at(self._machine.solo) as (connection, lobby):
                await lobby.enter(command.setup.create(connection))
        elif command.verb == "join":
            await self._visit(command.address or await self._choose_server(), command.code)
        elif command.verb == "host":
            await self._visit(self._machine.hosting)
        else:
            await self._home()

    async def _home(self) -> None:
        say = self._console.say
        say(f"Parlour. Hello, {self._player.name}. The games are: {', '.join(GAMES)}.")
        say("To play with friends, run parlour host --plain or parlour join --plain.")
        async with self._at(self._machine.solo) as (_, lobby):
            await lobby.unfinished()
            together = ("list", "match", "new", "join", "watch")
            orders = {word: order for word, order in lobby.orders().items() if word not in together}
            go_on = Order("go on with an unfinished game", lobby.join, "CODE")
            await lobby.stay({"play": orders.pop("play"), "continue": go_on, **orders})

    async def _visit(self, place: str | LocalServer, code: str | None = None) -> None:
        async with self._at(place) as (connection, lobby), self._machine.door() as door:
            if isinstance(place, LocalServer):
                self._console.say(f"Friends join with: {(await place.ready()).invitations[0]}")
                self._console.say("The server stops by itself when everyone has gone.")
            if door:
                self._console.say(*door.described())
            if code:
                await lobby.join(code)
                return
            await be_in_room(self._console, connection, self._player.profile)
            await lobby.list()
            await lobby.stay(lobby.orders())

    @asynccontextmanager
    async def _at(self, place: str | LocalServer) -> AsyncIterator[tuple[Connection, PlainLobby]]:
        connection, password = None, None
        while connection is None:
            try:
                connection = await self._player.connect(place, password)
            except Refusal as refusal:
                if not self._console.is_person or refusal.code not in (
                    "name_taken",
                    "bad_name",
                    "bad_password",
                ):
                    raise
                self._console.say(refusal.message)
                if refusal.code == "bad_name":  # No server would take it.
                    self._player.profile.forget_name(self._player.name)
                if refusal.code == "bad_password":
                    password = await self._console.read_secret("Password:")
                else:
                    await self._ask_name()
        try:
            yield connection, PlainLobby(self._console, connection, self._player.profile)
        finally:
            await connection.close()

    async def _choose_server(self) -> str:
        servers = await look_around()
        if not servers:
            raise CannotConnect(f"{why_none_found()} Run: parlour join ADDRESS")
        choices = {str(number): server for number, server in enumerate(servers, 1)}
        chosen = "1" if len(servers) == 1 else ""
        while chosen not in choices:
            self._console.say(*(f"{n}: {s.name}, at {s.addresses[0]}" for n, s in choices.items()))
            self._console.say("Which server? Type its number.")
            chosen = await self._console.read()
        return await choices[chosen].answering_address()

    async def _settle_name(self) -> None:
        player, given = self._player, self._command.name
        player.name = (
            player.profile.take_name(given) if given else player.profile.take_any_name() or ""
        )
        if not player.name and self._console.is_person:
            await self._ask_name(player.profile.suggest_name())
        # A script's lines are all for the game, so it is not asked.
        numbers = count(1)
        while not player.name:
            with suppress(Refusal):
                player.name = player.profile.take_name(f"Player {next(numbers)}", remember=False)

    async def _ask_name(self, suggested: str = "") -> None:
        while True:
            self._console.say("What is your name?" + f" Enter for {suggested}." * bool(suggested))
            try:
                self._player.name = self._player.profile.take_name(
                    await self._console.read() or suggested
                )
                return
            except Refusal as refusal:
                self._console.say(refusal.message)
