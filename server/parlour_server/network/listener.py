"""The listening sockets, and the handshake."""

import asyncio
import logging
import ssl
import time
from contextlib import suppress
from functools import partial
from typing import cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from parlour_protocol import SERVER_ID_HEADER
from parlour_protocol.address import Address
from parlour_protocol.system import interfaces
from parlour_protocol.system.allowance import Allowance
from parlour_server.network.admission import objection
from parlour_server.network.pages import Health, page
from parlour_server.network.session import Session
from parlour_server.network.sockets import OpenSockets, Socket
from parlour_server.service.dispatch import Dispatch
from parlour_server.settings import Settings

# The library logs each stray probe of the port with a traceback. Our own faults we log ourselves.
_library_log = logging.getLogger("parlour.websockets")
_library_log.setLevel(logging.CRITICAL)
log = logging.getLogger("parlour")

SECONDS_TO_HANG_UP = 0.3


class CannotListen(Exception):
    pass


class Listener:
    def __init__(self, dispatch: Dispatch, health: Health, settings: Settings, server_id: str):
        self._dispatch = dispatch
        self._health = health
        self._settings = settings
        self._server_id = server_id
        rate = settings.limits.messages_a_second
        # Two seconds' worth may come at once.
        self._messages = Allowance(time.monotonic, 2 * rate, 2) if rate else None
        self._sockets = OpenSockets(settings.limits.per_address)
        self._server: Server | None = None
        self.sessions: set[Session] = set()
        self.came_or_went = asyncio.Event()
        self.bound: list[str] = []
        self.port = settings.port

    async def open(self) -> None:
        host, limits, tls = self._settings.host, self._settings.limits, _tls(self._settings)
        if host is None and self.port == 0:
            host = "0.0.0.0"  # IPv4 and IPv6 would each be given a different free port.
        try:
            self._server = await serve(
                self._attend,
                host,
                self.port,
                ssl=tls,
                create_connection=cast(type[Socket], partial(Socket, among=self._sockets)),
                process_request=self._check,
                max_size=limits.frame_bytes,
                write_limit=limits.unread_bytes,
                open_timeout=limits.seconds_to_hello,
                process_response=self._sign,
                server_header=None,
                compression=None,
                ping_interval=10,  # Pings are nearly all that an idle server does.
                ping_timeout=10,
                close_timeout=1,
                logger=_library_log,
            )
        except (OSError, UnicodeError) as error:
            raise CannotListen(interfaces.why_not_listening(error, host, self.port)) from error
        self.bound, self.port = interfaces.listening_on(self._server.sockets)

    async def close(self) -> None:
        if self._server:
            for session in self.sessions:
                session.socket.close_now("The host closed the server.")
            self._server.close(close_connections=False)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._server.wait_closed(), SECONDS_TO_HANG_UP)
            for socket in list(self._sockets.all):  # Such as one that has never said a word.
                socket.transport.abort()
            await self._server.wait_closed()

    def url(self, host: str) -> str:
        return Address(host, self.port, bool(self._settings.cert)).url

    def invitations(self) -> list[str]:
        hosts, secure = interfaces.reachable_at(self.bound), bool(self._settings.cert)
        return [Address(host, self.port, secure).invitation for host in hosts]

    def _check(self, socket: ServerConnection, request: Request) -> Response | None:
        """A response, unless the handshake may go on."""
        assert isinstance(socket, Socket)
        # curl offers to upgrade to HTTP/2, and is content to be refused.
        if not any("websocket" in offer.lower() for offer in request.headers.get_all("Upgrade")):
            return page(socket, request, self._health, bool(self._settings.cert))
        refusal = objection(socket, request, self._sockets, self._settings)
        return refusal and socket.respond(*refusal)

    def _sign(self, connection: ServerConnection, request: Request, response: Response) -> None:
        response.headers[SERVER_ID_HEADER] = self._server_id

    async def _attend(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Socket)
        session = Session(connection, self._dispatch, self._messages)
        self.sessions.add(session)
        self.came_or_went.set()
        try:
            await session.run(self._settings.limits.seconds_to_hello)
        except Exception:
            log.exception("A fault in the connection from %s", session.address)
        finally:
            self.sessions.remove(session)
            self.came_or_went.set()


def _tls(settings: Settings) -> ssl.SSLContext | None:
    if settings.cert is None:
        if settings.key:
            raise CannotListen("--key needs its certificate. Give that with --cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(settings.cert, settings.key)
    except OSError as error:
        raise CannotListen(
            f"Cannot use {settings.cert} and {settings.key or 'no --key'} for TLS "
            f"({error.strerror}). They must be a PEM certificate and its private key."
        ) from error
    return context
