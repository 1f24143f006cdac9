"""The listening sockets, every open connection, and the handshake."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from parlour_protocol import DOOR_HEADER, SERVER_ID_HEADER
from parlour_protocol.address import Address
from parlour_server.app import App
from parlour_server.network.admission import FORWARDED_FOR, Admission, TurnedAway, is_this_machine
from parlour_server.network.cookies import cookie_in, device_label, renewed_cookie
from parlour_server.network.discovery import announced_name
from parlour_server.network.doors import OpenDoor
from parlour_server.network.handshakes import HandshakeQueue
from parlour_server.network.origins import Origins
from parlour_server.network.pages import Pages, plain, redirect_to_https
from parlour_server.network.session import Session
from parlour_server.network.sockets import Socket
from parlour_server.network.tls import Certificate
from parlour_system import interfaces
from parlour_system.rate_limit import RateLimit

SECONDS_TO_HANG_UP = 0.3


class CannotListen(Exception):
    pass


class Listener:
    def __init__(self, app: App, server_id: str, certificate: Certificate | None) -> None:
        settings = app.core.settings
        self.invitations = app.lobby.invitations
        self.invitations.addresses = self._addresses
        self._dispatch = app.core.dispatch
        self.certificate = certificate
        origins = Origins(settings.allow_origin, announced_name(server_id))
        self._pages = Pages(settings, origins, app.health)
        self._admission = Admission(settings, origins, certificate.key if certificate else None)
        self._settings = settings
        self._limits = settings.limits
        self._server_id = server_id
        rate = settings.limits.messages_a_second
        # Two seconds' worth may come at once.
        self._messages = RateLimit(time.monotonic, 2 * rate, 2) if rate else None
        self.handshakes = HandshakeQueue()
        self._sockets: set[Socket] = set()
        self._by_address: Counter[str] = Counter()
        self._sessions_by_address: Counter[str] = Counter()
        self._server: asyncio.Server | None = None
        self.sessions: set[Session] = set()
        self.came_or_went = asyncio.Event()
        self.bound: list[str] = []
        self.port = settings.port

    async def open(self, last_port: int) -> None:
        """With port 0, the last one comes first: a browser remembers things by the port."""
        host = self._settings.host
        if host is None and self.port == 0:
            host = "0.0.0.0"  # IPv4 and IPv6 would each be given a different free port.
        listen = partial(
            asyncio.get_running_loop().create_server, lambda: Socket(self, self._limits), host
        )
        if self.port == 0 and last_port:
            with suppress(OSError, UnicodeError):
                self._server = await listen(last_port)
        try:
            self._server = self._server or await listen(self.port)
        except (OSError, UnicodeError) as error:
            raise CannotListen(interfaces.why_not_listening(error, host, self.port)) from error
        self.bound, self.port = interfaces.listening_on(self._server.sockets)

    async def close(self) -> None:
        if self._server:
            self._server.close()
        for socket in list(self._sockets):
            socket.close(CloseCode.GOING_AWAY, "The host closed the server.")
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_HANG_UP):
                while self.sessions:
                    self.came_or_went.clear()
                    await self.came_or_went.wait()
        for socket in list(self._sockets):
            socket.abort()

    def url(self, host: str) -> str:
        return Address(host, self.port, bool(self._settings.cert)).url

    def _addresses(self) -> list[Address]:
        hosts, secure = interfaces.reachable_at(self.bound), bool(self._settings.cert)
        return [Address(host, self.port, secure) for host in hosts]

    def add(self, socket: Socket) -> None:
        self._sockets.add(socket)
        self._by_address[socket.address] += 1
        if self._admission.is_swamping(socket.address, self._by_address[socket.address]):
            socket.abort()

    def remove(self, socket: Socket) -> None:
        self._sockets.discard(socket)
        _count_down(self._by_address, socket.address)

    def respond(self, socket: Socket, request: Request) -> Response:
        try:
            response = self._respond(socket, request)
        except TurnedAway as refusal:
            response = plain(*refusal.args)
        response.headers[SERVER_ID_HEADER] = self._server_id
        response.body = b"" if request.method == "HEAD" else response.body
        return response

    def receiver_for(self, socket: Socket, request: Request) -> Session | OpenDoor:
        for command in request.headers.get_all(DOOR_HEADER):
            return OpenDoor(self.invitations, command)
        patience = self._limits.seconds_to_hello
        self.sessions.add(
            session := Session(socket, self._dispatch, self._messages, patience, self._end)
        )
        session.cookie, session.label = cookie_in(request, self._server_id), device_label(request)
        is_local = is_this_machine(socket) and FORWARDED_FOR not in request.headers
        session.is_private = socket.tls is not None or is_local
        self._sessions_by_address[session.address] += 1
        self.came_or_went.set()
        return session

    def _respond(self, socket: Socket, request: Request) -> Response:
        admission = self._admission
        if (address := admission.true_address(socket, request)) != socket.address:
            self.remove(socket)
            socket.address = address
            self.add(socket)
        admission.check_network(address)
        # curl offers to upgrade to HTTP/2, and is content to be refused.
        is_websocket = any(
            "websocket" in each.lower() for each in request.headers.get_all("Upgrade")
        )
        if admission.must_use_tls(socket):
            if is_websocket:
                raise TurnedAway(HTTPStatus.FORBIDDEN, "This server takes only wss://.")
            return redirect_to_https(request)
        if not is_websocket and request.path != "/admission":
            response = self._pages.respond(request)
            if request.path.partition("?")[0] == "/" and "ETag" in response.headers:
                cookie = renewed_cookie(request, self._server_id, socket.tls is not None)
                response.headers["Set-Cookie"] = cookie
            return response
        admission.check_origin(socket, request)
        admission.check_capacity(len(self.sessions), self._sessions_by_address[address])
        if is_websocket:
            return socket.websocket.accept(request)
        return plain(HTTPStatus.OK, "A websocket would be let in.\n")  # A page cannot see why not.

    def _end(self, session: Session) -> None:
        _count_down(self._sessions_by_address, session.address)
        self.sessions.remove(session)
        self.came_or_went.set()


def _count_down(counts: Counter[str], address: str) -> None:
    counts[address] -= 1
    if not counts[address]:
        del counts[address]
