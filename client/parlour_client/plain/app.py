"""Plain mode, from its command to its end."""

from collections.abc import Awaitable
from contextlib import suppress
from itertools import count
from typing import TypeVar

from parlour_client.local.local_server import LocalServer
from parlour_client.local.machine import Machine
from parlour_client.local.nearby import look_around, why_none_found
from parlour_client.local.user import User
from parlour_client.net.dial import CannotConnect, KeyChanged
from parlour_client.plain.console import Console
from parlour_client.plain.lobby import PlainLobby
from parlour_client.plain.rooms import be_in_room
from parlour_client.plain.study import PlainStudy
from parlour_client.plain.verbs import is_sure
from parlour_client.visit.command import Command
from parlour_client.visit.study import Study
from parlour_client.visit.visit import visiting
from parlour_protocol.refusal import Refusal

T = TypeVar("T")


async def run_plain(command: Command, user: User, machine: Machine) -> None:
    console = Console(command.ascii)
    with suppress(EOFError), console.attached():
        await PlainApp(console, user, machine).run(command)


class PlainApp:
    def __init__(self, console: Console, user: User, machine: Machine) -> None:
        self._console = console
        self._user = user
        self._machine = machine

    async def run(self, command: Command) -> None:
        await self._settle_name(command.name)
        if trouble := self._user.profile.take_trouble():
            self._console.say(trouble)
        if command.setup:
            async with visiting(self._user, self._machine.solo, self) as visit:
                await command.setup.create(visit.connection)
                await be_in_room(self._console, visit)
        elif asked := command.analyse:
            async with visiting(self._user, self._machine.solo, self) as visit:
                study, before = (
                    await Study(visit, asked.game).open(asked.text, asked.options),
                    visit.connection.state,
                )
                await PlainStudy(self._console, visit).be_at_the_board(study)
                if (state := visit.connection.state) and not (before and before.room == state.room):
                    await be_in_room(self._console, visit)
        elif command.verb == "join":
            await self._visit(command.address or await self._choose_server(), command.code)
        elif command.verb == "host":
            await self._visit(self._machine.hosting)
        else:
            async with visiting(self._user, self._machine.solo, self) as visit:
                await PlainLobby(self._console, visit).stay_alone()

    async def ask_name(self, why: str = "", *, suggested: str = "") -> None:
        question = "What is your name?" + f" Enter for {suggested}." * bool(suggested)
        while True:
            self._expect_a_person(why)
            self._console.say(*filter(None, [why, question]))
            try:
                self._user.answer_as(await self._console.read() or suggested)
                return
            except Refusal as refusal:
                why = refusal.message

    async def ask_about_taken_name(self, why: str) -> None:
        await self.ask_name(why, suggested=self._user.name)

    async def ask_pin(self, why: str) -> str:
        self._console.say(why)
        return (await self._console.read_secret("PIN:")).strip()[:32]

    async def ask_password(self, why: str) -> str:
        self._expect_a_person(why)
        self._console.say(why)
        return await self._console.read_secret("Password:")

    async def ask_to_trust(self, changed: KeyChanged) -> None:
        self._expect_a_person(str(changed))
        self._console.say(changed.explanation, changed.key)
        while True:
            try:
                if await is_sure(self._console, "Is it, and do you want to go in?"):
                    return
                raise CannotConnect("You have stayed out.")
            except ValueError as error:
                self._console.say(str(error))

    async def wait(self, work: Awaitable[T], text: str, must_be_read: bool = False) -> T:
        self._console.say(*[text] * must_be_read)
        return await work

    def _expect_a_person(self, why: str) -> None:
        if not self._console.is_person:  # A script's lines are all for the game.
            raise CannotConnect(why)

    async def _visit(self, place: str | LocalServer, code: str | None = None) -> None:
        async with visiting(self._user, place, self) as visit:
            door = self._machine.door and await self._machine.door.open()
            if isinstance(place, LocalServer):
                self._console.say(f"Friends join with: {visit.invitation}")
                self._console.say(*[f"Phones open: {visit.link}"] * bool(visit.link))
                self._console.say("The server stops by itself when everyone has gone.")
            if door:
                self._console.say(*door.described())
            lobby = PlainLobby(self._console, visit)
            with lobby.following():
                await (lobby.visit_room(code) if code else lobby.stay())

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

    async def _settle_name(self, given: str | None) -> None:
        user, numbers = self._user, count(1)
        user.name = user.profile.take_name(given) if given else user.profile.take_any_name() or ""
        if not (user.name or user.carry_code) and self._console.is_person:
            await self.ask_name(suggested=user.profile.suggest_name())
        while not (user.name or user.carry_code):
            with suppress(Refusal):
                user.name = user.profile.take_name(f"Player {next(numbers)}", remember=False)
