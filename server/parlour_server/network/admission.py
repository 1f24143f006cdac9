"""Who gets as far as a websocket."""

from http import HTTPStatus
from ipaddress import ip_address

from websockets.http11 import Request

from parlour_protocol import GUEST_HEADER
from parlour_server.limits import Limits
from parlour_server.network.origins import host_of, is_allowed
from parlour_server.network.sockets import Socket
from parlour_server.settings import Settings

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


class TurnedAway(Exception):
    """With an HTTP status, and a sentence."""


def is_swamping(from_there: int, limits: Limits) -> bool:
    """So far over the limit that a socket is not even kept open to be told."""
    return limits.per_address > 0 and from_there > 2 * limits.per_address + 8


def check_origin(request: Request, settings: Settings) -> None:
    own_url = f"{'https' if settings.cert else 'http'}://{host_of(request)}"
    for origin in request.headers.get_all("Origin"):
        if not is_allowed(origin, own_url, settings.allow_origin):
            text = "That web page may not connect here. The host can allow it with --allow-origin."
            raise TurnedAway(HTTPStatus.FORBIDDEN, text)


def guest_address(socket: Socket, request: Request, settings: Settings) -> str | None:
    """An SSH door's connections count by each guest's own address."""
    if GUEST_HEADER not in request.headers:
        return None
    door = ip_address(socket.address)
    is_here = door.is_loopback or socket.address == socket.transport.get_extra_info("sockname")[0]
    # A proxy on this machine would hand on the header of anyone at all.
    proxied = any(name in request.headers for name in _PROXY_HEADERS)
    if proxied or not (is_here or str(door) in map(str, settings.trust_door)):
        text = f"To have an SSH door at {door}, start the server with --trust-door {door}."
        raise TurnedAway(HTTPStatus.FORBIDDEN, text)
    try:
        return str(ip_address(request.headers.get_all(GUEST_HEADER)[0]))
    except ValueError:
        raise TurnedAway(HTTPStatus.FORBIDDEN, f"{GUEST_HEADER} must be an IP address.") from None


def check_room(in_all: int, from_there: int, limits: Limits) -> None:
    if in_all > limits.connections:
        raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full. Try again later.")
    if 0 < limits.per_address < from_there:
        text = (
            f"There are {limits.per_address} connections from your address already. "
            "Close one, or ask the host to raise --max-per-address."
        )
        raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, text)
