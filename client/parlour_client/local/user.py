"""One person at one terminal: their name and profile, and the ways they reach a server."""

import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from parlour_client.local.local_server import LocalServer, SoloServer
from parlour_client.local.nearby import address_of
from parlour_client.net.connection import Connection
from parlour_client.net.dial import Server
from parlour_client.profile import Profile
from parlour_protocol.address import read_address
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import name_key, read_carry_code
from parlour_system.folders import read_host_key

SERVERS_REMEMBERED = 8


@dataclass
class User:
    profile: Profile
    name: str = ""
    password: str | None = None  # To try on a server that asks for one.
    tls: ssl.SSLContext | None = None
    server_key: str | None = None  # The one that a server must have, if the user has given one.
    carry_code: str | None = None  # Typed in place of a name, and not yet given to a server.
    pin: str | None = None  # For a name that is taken. An empty one asks to be let in.
    parting_words: list[str] = field(default_factory=list)  # Printed when the screen has gone.

    async def connect(
        self, place: str | LocalServer, password: str | None = None, key: str | None = None
    ) -> Connection:
        """With no password, the one that this server took before is tried. `key` is a new one that
        the user has agreed to."""
        try:
            connection = await self._open(place, password, key)
        except Refusal as refusal:
            if refusal.code == "name_taken" and isinstance(place, SoloServer):
                # Every name there is this user's own, so its token was lost with the profile.
                await place.free_name(self.name)
            elif refusal.code == "bad_password" and self.password and not password:
                password = self.password
            else:
                raise
            connection = await self._open(place, password, key)
        if password:
            with self.profile.change() as memory:
                memory.passwords[self.label(connection.server)] = password
        if isinstance(place, str):
            self._remember(connection)
        return connection

    def label(self, server: Server) -> str:
        """What this user's secrets for a server are filed under."""
        return server.label

    def answer_as(self, typed: str) -> None:
        """With a name, or with the code that carries one here. Raises Refusal."""
        self.carry_code = read_carry_code(typed)
        if self.carry_code is None:
            self.name = self.profile.take_name(typed)

    def note_game(self, connection: Connection, playing: bool) -> None:
        """Keep track of where to come back to if this client is closed in mid-game."""
        with self.profile.change() as memory:
            if playing and connection.server.id in memory.servers:
                memory.playing_on[name_key(self.name)] = connection.server.id
            elif memory.playing_on.get(name_key(self.name)) == connection.server.id:
                del memory.playing_on[name_key(self.name)]

    def interrupted_at(self) -> str | None:
        """The address of a game that was not left. It is offered once."""
        with self.profile.change() as memory:
            return memory.servers.get(memory.playing_on.pop(name_key(self.name), ""))

    async def _open(
        self, place: str | LocalServer, password: str | None, key: str | None
    ) -> Connection:
        tls, key, host_key = self.tls, key or self.server_key, ""
        relocate: Callable[[str], Awaitable[str | None]] = address_of
        if isinstance(place, LocalServer):
            info, relocate = await place.ready(), place.url
            host_key = read_host_key(place.folder)[:256]
            password, address, tls, key = password or place.password, info.url, None, info.key
        else:
            address = str(read_address(place))  # Without any ws://, which would ask for no TLS.
        connection = Connection(
            address,
            self.name,
            token=self._token,
            password=password or self._password,
            host_key=host_key or self._host_key,
            tls=tls,
            server_key=key,
            profile=self.profile,
            relocate=relocate,
        )
        return await self._sign_in(connection)

    async def _sign_in(self, connection: Connection) -> Connection:
        connection.carry_code = self.carry_code
        connection.pin, connection.asks_to_come_in = self.pin or None, self.pin == ""
        await connection.open()
        # The server's name for them may be another, after a rename or a merge.
        self.profile.keep_token(self.label(connection.server), connection.name, connection.token)
        if self.carry_code:
            self.carry_code, self.name = None, connection.name
            with suppress(Refusal):  # Another terminal here has that name, and has been replaced.
                self.profile.take_name(self.name)
            self.profile.prefer_name(self.name)
        return connection

    def _token(self, server: Server) -> str:
        return self.profile.token(self.label(server), self.name)

    def _password(self, server: Server) -> str | None:
        return self.profile.memory.passwords.get(self.label(server))

    def _host_key(self, server: Server) -> str | None:
        return self.profile.memory.host_keys.get(self.label(server))

    def _remember(self, connection: Connection) -> None:
        address = str(connection.address)
        with self.profile.change() as memory:
            others = [
                (server, known)
                for server, known in memory.servers.items()
                if server != connection.server.id and known != address
            ]
            memory.servers = dict([*others, (connection.server.id, address)][-SERVERS_REMEMBERED:])
