"""The listening sockets, and the handshake."""

import asyncio
import errno
import logging
import socket

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from parlour_protocol import SERVER_ID_HEADER
from parlour_server.network import addresses
from parlour_server.network.session import Session
from parlour_server.rooms.desk import Desk
from parlour_server.settings import Settings

# The library logs each stray probe of the port with a traceback. Our own faults we log ourselves.
_library_log = logging.getLogger("parlour.websockets")
_library_log.setLevel(logging.CRITICAL)
log = logging.getLogger("parlour")


class CannotListen(Exception):
    pass


class Listener:
    def __init__(self, desk: Desk, settings: Settings, server_id: str) -> None:
        self._desk = desk
        self._settings = settings
        self._server_id = server_id
        self._server: Server | None = None
        self.sessions: set[Session] = set()
        self.came_or_went = asyncio.Event()
        self.bound: list[str] = []
        self.port = settings.port

    async def open(self) -> None:
        host = self._settings.host
        if host is None and self.port == 0:
            host = "0.0.0.0"  # IPv4 and IPv6 would each be given a different free port.
        try:
            self._server = await serve(
                self._attend,
                host,
                self.port,
                process_response=self._sign,
                server_header=None,
                compression=None,
                ping_interval=5,
                ping_timeout=10,
                close_timeout=1,
                logger=_library_log,
            )
        except (OSError, UnicodeError) as error:
            raise CannotListen(_explain(error, host, self.port)) from error
        names = sorted((sock.family, sock.getsockname()) for sock in self._server.sockets)
        self.port = names[0][1][1]
        self.bound = [name[0] for _, name in names if name[1] == self.port]

    async def close(self) -> None:
        if self._server:
            self._server.close()
            await self._server.wait_closed()

    def url(self, host: str) -> str:
        return f"ws://{addresses.with_port(host, self.port)}"

    def invitations(self) -> list[str]:
        return [
            addresses.invitation(host, self.port) for host in addresses.reachable_at(self.bound)
        ]

    def _sign(self, connection: ServerConnection, request: Request, response: Response) -> None:
        response.headers[SERVER_ID_HEADER] = self._server_id

    async def _attend(self, connection: ServerConnection) -> None:
        session = Session(connection, self._desk)
        self.sessions.add(session)
        self.came_or_went.set()
        try:
            await session.run()
        except Exception:
            log.exception("A fault in the connection from %s", session.address)
        finally:
            self.sessions.remove(session)
            self.came_or_went.set()


def _explain(error: Exception, host: str | None, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return (
            f"Port {port} is in use. Stop the program that has it, or choose another with --port."
        )
    if number == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    if number in (errno.EADDRNOTAVAIL, None) or isinstance(error, socket.gaierror):
        return f"{host} is not an address of this machine. Leave out --host to use all of them."
    return f"Cannot listen on port {port}: {error}."
