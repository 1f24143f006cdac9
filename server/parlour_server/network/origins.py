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


def own_url(request: Request, is_secure: bool) -> str:
    """This server, as the request's `Host` names it."""
    return f"{'https' if is_secure else 'http'}://{host_of(request)}"


def is_known_host(request: Request, allowed: Sequence[str]) -> bool:
    """Whether a page served under this `Host` could connect, also from behind a proxy's TLS."""
    urls = (own_url(request, is_secure) for is_secure in (False, True))
    return any(is_allowed(url, url, allowed) for url in urls)


def is_allowed(origin: str, own: str, allowed: Sequence[str]) -> bool:
    page = _read(origin)
    return page in map(_read, allowed) or (page == _read(own) and is_own_name(page[1]))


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
