"""A stay on one server, from connecting to hanging up."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Protocol, TypeVar

from parlour_client.games.catalogue import Catalogue
from parlour_client.local.local_server import LocalServer, SoloServer
from parlour_client.local.user import User
from parlour_client.net.connection import Connection
from parlour_client.net.dial import KeyChanged
from parlour_protocol import replies, requests
from parlour_protocol.address import read_address
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import name_key

T = TypeVar("T")

SECONDS_BETWEEN_ASKING = 1
HOW_TO_PROVE = "Type your PIN. Or just press Enter, to ask the host or your other device."


@dataclass
class Visit:
    user: User
    connection: Connection
    games: Catalogue
    label: str = ""  # The server, for a title. Empty in solo play.
    invitation: str = ""  # The command that brings a friend here.
    link: str = ""  # The address that brings a phone here.
    ssh_invitation: str = ""
    fingerprint: str = ""
    badge: str = ""  # To be kept in sight.
    is_hosting: bool = False
    screen_link: str = ""  # The address of the big screen.
    has_files: bool = True  # An SSH guest must not write to the door's machine.

    @property
    def has_others(self) -> bool:
        """Whether other people can come, and so there are challenges, tournaments and a host."""
        return bool(self.label)

    async def refresh_games(self) -> None:
        """For the levels that the player has played and beaten since."""
        fresh = Catalogue((await self.connection.catalogue()).games)
        self.games.offered, self.games.playable = fresh.offered, fresh.playable

    def link_to(self, room: str) -> str:
        return f"{self.link}/#{room}" if self.link and room else self.link

    async def carry(self) -> tuple[str, str]:
        """A code that gives another device this player's name, and the same as a link."""
        code = (await self.connection.ask(requests.Carry(), replies.Carry)).code
        return code, self.link_to(f"carry={code}") if self.link else ""


class Questions(Protocol):
    """How a person is asked for what a server wants before it lets them in."""

    async def ask_name(self, why: str) -> None: ...

    async def ask_about_taken_name(self, why: str) -> None:
        """The player gives another name, or keeps this one to prove that it is theirs."""

    async def ask_pin(self, why: str) -> str: ...

    async def ask_password(self, why: str) -> str: ...

    async def ask_to_trust(self, changed: KeyChanged) -> None:
        """Returns only if the answer is yes."""

    async def wait(self, work: Awaitable[T], text: str, must_be_read: bool = False) -> T: ...


@asynccontextmanager
async def visiting(user: User, place: str | LocalServer, asking: Questions) -> AsyncIterator[Visit]:
    connection = await _connect(user, place, asking)
    try:
        visit = Visit(user, connection, Catalogue((await connection.catalogue()).games))
        if isinstance(place, str):
            visit.label, visit.invitation = place, read_address(place).invitation
        elif not isinstance(place, SoloServer):
            visit.label, visit.invitation = "your server", (await place.ready()).invitations[0]
            visit.is_hosting = True
        if visit.label:
            ways = await connection.ask(requests.Invitation(), replies.Invitation)
            visit.link, visit.ssh_invitation = _link(visit, ways.links), "".join(ways.ssh[:1])
            visit.screen_link = visit.link + ways.screen if visit.link and ways.screen else ""
        yield visit
        if connection.ended:
            raise connection.ended
    finally:
        await connection.close()


async def _connect(user: User, place: str | LocalServer, asking: Questions) -> Connection:
    text = f"Connecting to {place}…" if isinstance(place, str) else "Starting the server…"
    password = key = None

    async def connect() -> Connection:
        try:
            return await asking.wait(user.connect(place, password, key), text)
        except Refusal as refusal:
            if refusal.code != "waiting":
                raise
            return await asking.wait(wait_for_approval(), refusal.message, must_be_read=True)
        finally:
            user.pin = None

    async def wait_for_approval() -> Connection:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_ASKING)
            try:
                return await user.connect(place, password, key)
            except Refusal as refusal:
                if refusal.code != "waiting":
                    raise

    while True:
        try:
            return await connect()
        except KeyChanged as changed:
            await asking.ask_to_trust(changed)
            password, key = None, changed.key
        except Refusal as refusal:
            if refusal.code == "bad_password":
                password = await asking.ask_password(refusal.message)
            else:
                await _ask_who(user, refusal, asking)


async def _ask_who(user: User, refusal: Refusal, asking: Questions) -> None:
    if refusal.code == "bad_pin":
        user.pin = await asking.ask_pin(f"{refusal.message} {HOW_TO_PROVE}")
    elif refusal.code == "name_taken":
        taken = user.name
        await asking.ask_about_taken_name(refusal.message)
        if name_key(user.name) == name_key(taken) and not user.carry_code:
            user.pin = await asking.ask_pin(HOW_TO_PROVE)
    elif refusal.code in ("bad_name", "bad_code"):
        if refusal.code == "bad_name":  # No server would take it.
            user.profile.forget_name(user.name)
        await asking.ask_name(refusal.message)
    else:
        raise refusal


def _link(visit: Visit, offered: list[str]) -> str:
    """An IP address that has worked from here, or else the server's own idea of where it is."""
    address = visit.connection.address
    with suppress(ValueError):
        if offered and not ip_address(address.host).is_loopback:
            return address.link
    return "".join(offered[:1])
