"""Whom a connection counts as, and whether it is let in."""

import logging
import time
from http import HTTPStatus
from ipaddress import ip_address

from websockets.http11 import Request

from parlour_protocol import DOOR_HEADER, DOOR_PROOF_HEADER, GUEST_HEADER
from parlour_protocol.address import read_address
from parlour_protocol.server_keys import is_proof, proof
from parlour_server.network.local_networks import LocalNetworks, read_ip
from parlour_server.network.origins import Origins, own_url
from parlour_server.network.sockets import Socket
from parlour_server.settings import Settings
from parlour_system import folders
from parlour_system.rate_limit import RateLimit

log = logging.getLogger("parlour")

SPARE_SOCKETS = 24  # A browser fetches six files at once, and keeps idle sockets besides.
FORWARDED_FOR = "X-Forwarded-For"


class TurnedAway(Exception):
    """With an HTTP status, and a sentence."""


class Admission:
    def __init__(self, settings: Settings, origins: Origins, server_key: str | None) -> None:
        self._settings = settings
        self._limits = settings.limits
        self._origins = origins
        self._server_key = server_key
        self._networks = LocalNetworks()
        self._proxies = {str(read_ip(str(proxy))) for proxy in settings.trust_proxy}
        self._doors = {str(read_ip(str(door))) for door in settings.trust_door}
        # So that a scan from the internet cannot fill the log.
        self._same_lines = RateLimit(time.monotonic, 1, 60 * 60)
        self._all_lines = RateLimit(time.monotonic, 60, 60 * 60)

    def is_swamping(self, address: str, sockets: int) -> bool:
        """So far over the limit that a socket is not even kept open to be told."""
        limit = self._limits.per_address
        return limit > 0 and sockets > 2 * limit + SPARE_SOCKETS and address not in self._proxies

    def true_address(self, socket: Socket, request: Request) -> str:
        """That of the guest for whom a door or a trusted proxy speaks, or else the socket's own."""
        address = socket.address
        if GUEST_HEADER in request.headers or DOOR_HEADER in request.headers:
            self._check_door(socket, request)
            return _address_in(request, GUEST_HEADER) or address
        if address in self._proxies:
            return _address_in(request, FORWARDED_FOR) or address
        if FORWARDED_FOR in request.headers and is_this_machine(socket):
            self._log(
                f"A proxy at {address} brings guests, who all count as that one address. "
                f"To tell them apart, start the server with --trust-proxy {address}."
            )
            self.check_network(_address_in(request, FORWARDED_FOR) or address)  # Only to refuse.
        return address

    def check_network(self, address: str) -> None:
        settings = self._settings
        if settings.public or settings.password or self._networks.holds(address):
            return
        way_in = "start the server with --password, or with --public to admit anyone"
        self._log(
            f"{address} is outside the local network, and was refused. To let it in, {way_in}."
        )
        raise TurnedAway(
            HTTPStatus.FORBIDDEN,
            f"This server admits only its local network, and your address, {address}, is outside "
            f"it. Join the host's Wi-Fi, or ask the host to {way_in}.",
        )

    def check_origin(self, socket: Socket, request: Request) -> None:
        own = own_url(request, is_secure=socket.tls is not None)
        for origin in request.headers.get_all("Origin"):
            if not self._origins.allows(origin, own):
                raise TurnedAway(
                    HTTPStatus.FORBIDDEN,
                    "That web page may not connect here. "
                    "The host can allow it with --allow-origin.",
                )

    def check_capacity(self, in_all: int, from_there: int) -> None:
        """Given how many websockets are open already."""
        if in_all >= self._limits.connections:
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full. Try again later.")
        if 0 < self._limits.per_address <= from_there:
            text = (
                f"There are {self._limits.per_address} connections from your address already. "
                "Close one, or ask the host to raise --max-per-address."
            )
            raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, text)

    def must_use_tls(self, socket: Socket) -> bool:
        """A host who gives a certificate wants nothing to cross the network in clear."""
        return bool(self._settings.cert) and not (socket.tls or is_this_machine(socket))

    def _check_door(self, socket: Socket, request: Request) -> None:
        door = socket.address
        if not (is_this_machine(socket) or door in self._doors):
            text = f"To have an SSH door at {door}, start the server with --trust-door {door}."
            raise TurnedAway(HTTPStatus.FORBIDDEN, text)
        given = "".join(request.headers.get_all(DOOR_PROOF_HEADER))
        if not any(is_proof(given, expected) for expected in self._door_proofs()):
            raise TurnedAway(
                HTTPStatus.FORBIDDEN,
                "The server does not know this SSH door. Copy ssh/door.key from the door's Parlour "
                "folder into the server's data folder.",
            )

    def _door_proofs(self) -> list[str]:
        """Read each time, since a door makes its key when it first opens. One key to a line."""
        keys: list[str] = []
        for folder in (folders.door_folder(), self._settings.data):
            try:
                keys += folders.read_key(folder / folders.DOOR_KEY_FILE).split()
            except OSError as error:
                self._log(f"Cannot read {error.filename}: {error.strerror}.")
        server_key = self._server_key
        return [proof(key.encode(), "door", server_key) for key in keys] if server_key else []

    def _log(self, line: str) -> None:
        if not (self._same_lines.wait(line) or self._all_lines.wait(None)):
            self._same_lines.spend(line)
            self._all_lines.spend(None)
            log.info("%s", line)


def is_this_machine(socket: Socket) -> bool:
    """By the socket itself, whomever it speaks for."""
    peer, own = (socket.transport.get_extra_info(end) for end in ("peername", "sockname"))
    return bool(peer and own) and (peer[0] == own[0] or ip_address(peer[0]).is_loopback)


def _address_in(request: Request, header: str) -> str | None:
    """The last in a list, since a guest can put what they like before it. It may have a port."""
    if not (listed := ",".join(request.headers.get_all(header))):
        return None
    try:
        return str(read_ip(read_address(listed.rpartition(",")[2]).host))
    except ValueError:
        raise TurnedAway(HTTPStatus.BAD_REQUEST, f"{header} must end in an IP address.") from None
