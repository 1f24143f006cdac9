"""One person at one terminal: their name and profile, and the ways they reach a server."""

from dataclasses import dataclass, field

from parlour_client.connection import Connection
from parlour_client.local_server import LocalServer
from parlour_client.profile import Profile
from parlour_protocol.text import name_key

SERVERS_REMEMBERED = 8


@dataclass
class Player:
    profile: Profile
    solo: LocalServer
    name: str = ""
    parting_words: list[str] = field(default_factory=list)  # Printed when the screen has gone.

    async def connect(self, place: str | LocalServer, password: str | None = None) -> Connection:
        if isinstance(place, LocalServer):
            address, relocate = await place.url(), place.url
        else:
            address, relocate = place, None
        connection = Connection(
            address, self.name, token=self._token, password=password, relocate=relocate
        )
        await connection.open()
        if isinstance(place, str):
            self._remember(connection)
        return connection

    def note_game(self, connection: Connection, playing: bool) -> None:
        """Keep track of where to come back to if this client is closed in mid-game."""
        with self.profile.change() as memory:
            if playing and connection.server_id in memory.servers:
                memory.playing_on[name_key(self.name)] = connection.server_id
            elif memory.playing_on.get(name_key(self.name)) == connection.server_id:
                del memory.playing_on[name_key(self.name)]

    def interrupted_at(self) -> str | None:
        """The address of a game that was not left. It is offered once."""
        with self.profile.change() as memory:
            return memory.servers.get(memory.playing_on.pop(name_key(self.name), ""))

    def _token(self, server_id: str) -> str:
        return self.profile.token(server_id, self.name)

    def _remember(self, connection: Connection) -> None:
        address = str(connection.address)
        with self.profile.change() as memory:
            others = [
                (server, known)
                for server, known in memory.servers.items()
                if server != connection.server_id and known != address
            ]
            memory.servers = dict([*others, (connection.server_id, address)][-SERVERS_REMEMBERED:])
