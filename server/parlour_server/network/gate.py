"""Who gets as far as a websocket, and what everyone else is told."""

import asyncio
import json
from collections import Counter
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import State

from parlour_protocol import GUEST_HEADER, PROTOCOL_VERSION
from parlour_protocol.text import clean
from parlour_server.network.origins import is_allowed
from parlour_server.rooms.hall import Hall
from parlour_server.settings import Settings

HOW_TO_JOIN = """This is a Parlour server: a game room that is played in the terminal.

Install Parlour, and run:

    parlour join {address}
"""


class Gate:
    def __init__(self, hall: Hall, settings: Settings) -> None:
        self._hall = hall
        self._settings = settings
        self._limits = settings.limits
        self._from: Counter[str] = Counter()
        self.sockets: set[Socket] = set()

    def count(self, address: str, change: int) -> None:
        self._from[address] += change
        if not self._from[address]:
            del self._from[address]

    def is_swamped_by(self, address: str) -> bool:
        """So far over the limit that a socket is not even kept open to be told."""
        limit = self._limits.per_address
        return limit > 0 and self._from[address] > 2 * limit + 8

    def check(self, socket: ServerConnection, request: Request) -> Response | None:
        """A response, unless the handshake may go on."""
        assert isinstance(socket, Socket)
        # curl offers to upgrade to HTTP/2, and is content to be refused.
        if not any("websocket" in offer.lower() for offer in request.headers.get_all("Upgrade")):
            return self._page(socket, request)
        own_url = f"{'https' if self._settings.cert else 'http'}://{_host_of(request)}"
        origins, allowed = request.headers.get_all("Origin"), self._settings.allow_origin
        if not all(is_allowed(origin, own_url, allowed) for origin in origins):
            text = "That web page may not connect here. The host can allow it with --allow-origin."
            return socket.respond(HTTPStatus.FORBIDDEN, text)
        if GUEST_HEADER in request.headers and (refusal := self._count_as_guest(socket, request)):
            return socket.respond(HTTPStatus.FORBIDDEN, refusal)
        if len(self.sockets) > self._limits.connections:
            return socket.respond(
                HTTPStatus.SERVICE_UNAVAILABLE, "The server is full. Try again later."
            )
        if 0 < self._limits.per_address < self._from[socket.address]:
            text = (
                f"There are {self._limits.per_address} connections from your address already. "
                "Close one, or ask the host to raise --max-per-address."
            )
            return socket.respond(HTTPStatus.TOO_MANY_REQUESTS, text)
        return None

    def _count_as_guest(self, socket: "Socket", request: Request) -> str | None:
        """An SSH door's connections count by each guest's own address. Returns why not."""
        door = ip_address(socket.address)
        is_here = door.is_loopback or socket.address == socket.local_address[0]
        # A proxy on this machine would hand on the header of anyone at all.
        proxied = any(
            name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Real-IP")
        )
        if proxied or not (is_here or str(door) in map(str, self._settings.trust_door)):
            return f"To have an SSH door at {door}, start the server with --trust-door {door}."
        try:
            guest = str(ip_address(request.headers.get_all(GUEST_HEADER)[0]))
        except ValueError:
            return f"{GUEST_HEADER} must be an IP address."
        self.count(socket.address, -1)
        socket.address = guest
        self.count(guest, 1)
        return None

    def _page(self, socket: ServerConnection, request: Request) -> Response:
        if request.path.partition("?")[0] != "/healthz":
            # Plain text, so that a browser reads nothing in the visitor's own header as markup.
            host = _host_of(request)
            address = f"wss://{host}" if self._settings.cert else host
            return socket.respond(HTTPStatus.OK, HOW_TO_JOIN.format(address=address))
        hall = self._hall
        health = {
            "status": "ok" if hall.is_saving else "cannot save",
            "protocol": PROTOCOL_VERSION,
            "players": len(hall.links),
            "rooms": len(hall.rooms),
            "playing": sum(room.running for room in hall.rooms.values()),
            "tasks": len(asyncio.all_tasks()),
        }
        status = HTTPStatus.OK if hall.is_saving else HTTPStatus.SERVICE_UNAVAILABLE
        response = socket.respond(status, json.dumps(health) + "\n")
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response


def _host_of(request: Request) -> str:
    return clean(next(iter(request.headers.get_all("Host")), "ADDRESS"))[:100]


class Socket(ServerConnection):
    """A connection that is counted from its first packet, and cut off if it stops reading."""

    def __init__(self, *arguments: Any, gate: Gate, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._gate = gate
        self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = (self.remote_address or ("",))[0]
        self._gate.sockets.add(self)
        self._gate.count(self.address, 1)
        if self._gate.is_swamped_by(self.address):
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._gate.sockets.discard(self)
        self._gate.count(self.address, -1)
        super().connection_lost(exc)

    def say_goodbye(self, reason: str) -> None:
        """Send the close frame at once. `close` would need a task for each of thousands."""
        if self.state is State.OPEN:
            self.protocol.send_close(CloseCode.GOING_AWAY, reason)
            self.send_data()

    def pause_writing(self) -> None:
        # A peer that does not read defeats keepalive and `close` alike. Only this ends it.
        super().pause_writing()
        self.transport.abort()
