"""A guest's way through the client: a name, the lobby, and nowhere else."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from parlour_client.local.local_server import LocalServer
from parlour_client.local.user import User
from parlour_client.net.connection import Connection
from parlour_client.net.dial import CannotConnect, KeyChanged, Server, TurnedAway
from parlour_client.screens.lobby.screen import be_in_lobby
from parlour_client.screens.players.naming import Dialogs
from parlour_client.ssh.destination import Destination
from parlour_client.ssh.guestbook import Guestbook, GuestProfile, new_secret, read_secret
from parlour_client.ui.dialogs import Cancelled, Prompt, inform
from parlour_client.ui.field import Field
from parlour_client.ui.shell import Shell
from parlour_client.visit.visit import visiting
from parlour_protocol import GUEST_HEADER
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, read_carry_code
from parlour_system.rate_limit import RateLimit

SECONDS_TO_REACH_THE_LOBBY = 300


class Arrival(NamedTuple):
    address: str
    user: str
    fingerprint: str | None  # Only of a key whose signature was verified.
    ssh_invitation: str


@dataclass(kw_only=True)
class Guest(User):
    destination: Destination
    address: str

    async def connect(
        self, place: str | LocalServer, password: str | None = None, key: str | None = None
    ) -> Connection:
        """Whatever `place` is, a guest goes to the door's server, with their own password."""
        connection = Connection(
            str(self.destination.address),
            self.name,
            token=self._token,
            password=password,
            host_key=self._host_key,
            server_key=self.destination.key,
        )
        connection.headers = self.destination.headers(GUEST_HEADER, self.address)
        try:
            return await self._sign_in(connection)
        except KeyChanged:  # Not for a guest to decide.
            raise CannotConnect("The server's key has changed. Tell the door's host.") from None

    def label(self, server: Server) -> str:
        """The door checks the key, so guests keep their names when its host accepts a new one."""
        return server.id


@dataclass
class GuestSignIn:
    destination: Destination
    guestbook: Guestbook
    wrong_secrets: RateLimit

    async def objection_to(self, address: str) -> str:
        """Why the server would not admit someone from there, if it would not."""
        try:
            await (await self.destination.dial(GUEST_HEADER, address)).close()
        except TurnedAway as refusal:
            return str(refusal)
        except CannotConnect:
            pass  # That is told on the guest's screen.
        return ""

    async def receive(
        self, shell: Shell, arrival: Arrival, take_over: Callable[[GuestProfile], None]
    ) -> None:
        """`take_over` ends any older session of the same guest, whose link may only look alive."""
        async with asyncio.timeout(SECONDS_TO_REACH_THE_LOBBY) as deadline:
            profile, name, secret = await self._identify(shell, arrival)
            take_over(profile)
            guest = Guest(profile, name, destination=self.destination, address=arrival.address)
            guest.carry_code = read_carry_code(name)
            async with visiting(guest, self.destination.label, Dialogs(shell, guest)) as visit:
                visit.ssh_invitation, visit.has_files = arrival.ssh_invitation, False
                visit.badge = f"your secret: {secret}" if secret else ""
                deadline.reschedule(None)
                is_new = not profile.is_known
                profile.sign(visit.connection.name)
                if secret and is_new:
                    text = "To come back, after a dropped link too, type it instead of your name."
                    await inform(shell, "Your secret", secret, text)
                await be_in_lobby(shell, visit)

    async def _identify(
        self, shell: Shell, arrival: Arrival
    ) -> tuple[GuestProfile, str, str | None]:
        secret = None if arrival.fingerprint else new_secret()
        profile = self.guestbook.page_of(f"key {arrival.fingerprint}" if secret is None else secret)
        if profile.is_known:
            return profile, profile.memory.names[0], secret

        def accept(typed: str) -> tuple[GuestProfile, str, str | None]:
            if earlier := read_secret(typed or arrival.user):
                return self._by_secret(earlier, arrival.address)
            try:
                name = read_carry_code(typed) or profile.take_name(typed or arrival.user, False)
                return profile, name, secret
            except Refusal as refusal:
                raise ValueError(refusal.message) from None

        text = "What is your name? " + "If you have been here before, type your secret." * bool(
            secret
        )
        field = Field(placeholder=clean(arrival.user)[:40], longest=60)
        if identity := await shell.show(Prompt("Welcome", text, field, accept)):
            return identity
        raise Cancelled

    def _by_secret(self, secret: str, address: str) -> tuple[GuestProfile, str, str]:
        if self.wrong_secrets.wait(address):
            raise ValueError("Too many wrong secrets. Try again in a minute.")
        profile = self.guestbook.page_of(secret)
        if not profile.is_known:
            self.wrong_secrets.spend(address)
            raise ValueError("No guest has that secret. Check it, or type a name.")
        return profile, profile.memory.names[0], secret
