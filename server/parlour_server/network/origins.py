"""Which web pages may open a websocket here."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets.http11 import Request

from parlour_protocol.text import clean

_DEFAULT_PORTS = {"http": 80, "https": 443}
# What home routers put after a machine's name. No one can register a name under any of them.
_HOME_DOMAINS = (
    *("local", "lan", "home", "home.arpa", "internal", "localdomain"),
    *("fritz.box", "speedport.ip", "attlocal.net"),
)

Origin = tuple[str, str, int | None]  # The scheme, the host and the port.


def host_of(request: Request) -> str:
    return clean(next(iter(request.headers.get_all("Host")), "ADDRESS"))[:100]


def own_url(request: Request, is_secure: bool) -> str:
    """This server, as the request's `Host` names it."""
    return f"{'https' if is_secure else 'http'}://{host_of(request)}"


class Origins:
    def __init__(self, allowed: Sequence[str], announced_name: str) -> None:
        self._allowed = [_read(url) for url in allowed]
        self._announced_name = announced_name

    def allows(self, origin: str, own: str) -> bool:
        page = _read(origin)
        return page in self._allowed or (page == _read(own) and self._is_own_name(page[1]))

    def knows_host(self, request: Request) -> bool:
        """Whether a page served under this `Host` could connect, also from behind a proxy's TLS."""
        urls = (own_url(request, is_secure) for is_secure in (False, True))
        return any(self.allows(url, url) for url in urls)

    def _is_own_name(self, host: str) -> bool:
        """Anyone can point a name of theirs at this address, and so pass for our page."""
        with suppress(ValueError):
            return bool(ip_address(host))
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        at_home = (f"{short}.{domain}" for domain in _HOME_DOMAINS)
        return host in ("localhost", self._announced_name, machine, short, *at_home)


def _read(url: str) -> Origin:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.hostname:
            host = parts.hostname.removesuffix(".").encode("idna").decode()
            return parts.scheme, host, parts.port or _DEFAULT_PORTS.get(parts.scheme)
    return url.strip().lower(), "", None  # Such as `null`.
