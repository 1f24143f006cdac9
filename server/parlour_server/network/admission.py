"""Who gets as far as a websocket."""

from http import HTTPStatus
from ipaddress import ip_address

from websockets.http11 import Request

from parlour_protocol import GUEST_HEADER
from parlour_server.limits import Limits
from parlour_server.network.origins import is_allowed, own_url
from parlour_server.network.sockets import Socket
from parlour_server.settings import Settings

SPARE_SOCKETS = 24  # A browser fetches six files at once, and keeps idle sockets besides.
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


class TurnedAway(Exception):
    """With an HTTP status, and a sentence."""


def is_swamping(from_there: int, limits: Limits) -> bool:
    """So far over the limit that a socket is not even kept open to be told."""
    return limits.per_address > 0 and from_there > 2 * limits.per_address + SPARE_SOCKETS


def check_origin(request: Request, settings: Settings) -> None:
    for origin in request.headers.get_all("Origin"):
        if not is_allowed(origin, own_url(request, bool(settings.cert)), settings.allow_origin):
            text = "That web page may not connect here. The host can allow it with --allow-origin."
            raise TurnedAway(HTTPStatus.FORBIDDEN, text)


def check_door(socket: Socket, request: Request, settings: Settings) -> None:
    door = ip_address(socket.address)
    is_here = door.is_loopback or socket.address == socket.transport.get_extra_info("sockname")[0]
    # A proxy on this machine would hand on the header of anyone at all.
    proxied = any(name in request.headers for name in _PROXY_HEADERS)
    if proxied or not (is_here or str(door) in map(str, settings.trust_door)):
        text = f"To have an SSH door at {door}, start the server with --trust-door {door}."
        raise TurnedAway(HTTPStatus.FORBIDDEN, text)


def guest_address(request: Request) -> str:
    """An SSH door's connections count by each guest's own address."""
    try:
        return str(ip_address(request.headers.get_all(GUEST_HEADER)[0]))
    except ValueError:
        raise TurnedAway(HTTPStatus.FORBIDDEN, f"{GUEST_HEADER} must be an IP address.") from None


def check_capacity(in_all: int, from_there: int, limits: Limits) -> None:
    """Given how many websockets are open already."""
    if in_all >= limits.connections:
        raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full. Try again later.")
    if 0 < limits.per_address <= from_there:
        text = (
            f"There are {limits.per_address} connections from your address already. "
            "Close one, or ask the host to raise --max-per-address."
        )
        raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, text)
