"""Which web pages may open a websocket here."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets.http11 import Request

from parlour_protocol.text import clean

_DEFAULT_PORTS = {"http": 80, "https": 443}

Origin = tuple[str, str, int | None]  # The scheme, the host and the port.


def host_of(request: Request) -> str:
    return clean(next(iter(request.headers.get_all("Host")), "ADDRESS"))[:100]


def is_allowed(origin: str, own_url: str, allowed: Sequence[str]) -> bool:
    """`own_url` is this server as the request's `Host` names it."""
    page = _read(origin)
    return page in map(_read, allowed) or (page == _read(own_url) and is_own_name(page[1]))


def is_own_name(host: str) -> bool:
    """Anyone can point a name of theirs at this address, and their page then looks like ours."""
    with suppress(ValueError):
        return bool(ip_address(host))
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    return host in ("localhost", machine, short, f"{short}.local")


def _read(url: str) -> Origin:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.hostname:
            host = parts.hostname.removesuffix(".").encode("idna").decode()
            return parts.scheme, host, parts.port or _DEFAULT_PORTS.get(parts.scheme)
    return url.strip().lower(), "", None  # Such as `null`.
