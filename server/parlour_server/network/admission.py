"""Who gets as far as a websocket."""

from http import HTTPStatus
from ipaddress import ip_address

from websockets.http11 import Request

from parlour_protocol import GUEST_HEADER
from parlour_server.network.origins import host_of, is_allowed
from parlour_server.network.sockets import OpenSockets, Socket
from parlour_server.settings import Settings

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def objection(
    socket: Socket, request: Request, sockets: OpenSockets, settings: Settings
) -> tuple[HTTPStatus, str] | None:
    own_url, limits = (
        f"{'https' if settings.cert else 'http'}://{host_of(request)}",
        settings.limits,
    )
    origins = request.headers.get_all("Origin")
    if not all(is_allowed(origin, own_url, settings.allow_origin) for origin in origins):
        text = "That web page may not connect here. The host can allow it with --allow-origin."
        return HTTPStatus.FORBIDDEN, text
    if GUEST_HEADER in request.headers and (why := _count_as_guest(socket, request, settings)):
        return HTTPStatus.FORBIDDEN, why
    if len(sockets.all) > limits.connections:
        return HTTPStatus.SERVICE_UNAVAILABLE, "The server is full. Try again later."
    if 0 < limits.per_address < sockets.by_address[socket.address]:
        text = (
            f"There are {limits.per_address} connections from your address already. "
            "Close one, or ask the host to raise --max-per-address."
        )
        return HTTPStatus.TOO_MANY_REQUESTS, text
    return None


def _count_as_guest(socket: Socket, request: Request, settings: Settings) -> str | None:
    """An SSH door's connections count by each guest's own address. Returns why not."""
    door = ip_address(socket.address)
    is_here = door.is_loopback or socket.address == socket.local_address[0]
    # A proxy on this machine would hand on the header of anyone at all.
    proxied = any(name in request.headers for name in _PROXY_HEADERS)
    if proxied or not (is_here or str(door) in map(str, settings.trust_door)):
        return f"To have an SSH door at {door}, start the server with --trust-door {door}."
    try:
        socket.count_as(str(ip_address(request.headers.get_all(GUEST_HEADER)[0])))
    except ValueError:
        return f"{GUEST_HEADER} must be an IP address."
    return None
