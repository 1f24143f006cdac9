"""A server's address, read as people type it."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from parlour_protocol import DEFAULT_PORT
from parlour_protocol.text import clean

_SECURE = {"": False, "ws": False, "http": False, "wss": True, "https": True}
_EXAMPLES = f"Type one like 192.168.1.20, or attic.local:{DEFAULT_PORT}."


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    secure: bool = False

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'wss' if self.secure else 'ws'}://{host}:{self.port}"

    @property
    def link(self) -> str:
        """For a browser."""
        return self.url.replace("ws", "http", 1)

    @property
    def invitation(self) -> str:
        # Brackets are a pattern to most shells.
        return f'parlour join "{self}"' if ":" in self.host else f"parlour join {self}"

    def __str__(self) -> str:
        """The shortest form that reads back the same."""
        return self.url.removeprefix("ws://").removesuffix(f":{DEFAULT_PORT}")


def read_address(typed: str) -> Address:
    """Raises ValueError with a sentence for the person who typed it."""
    text = unicodedata.normalize("NFKC", clean(typed))
    text = text.removeprefix("parlour join ").strip("\"' ")  # The whole invitation, pasted.
    scheme, _, rest = text.rpartition("://")
    if scheme.lower() not in _SECURE:
        raise ValueError(f"Parlour does not speak {scheme}://. {_EXAMPLES}")
    rest = re.split("[/#]", rest)[0].strip()
    if _is_ipv6(rest):
        host, port = rest, None
    elif found := re.fullmatch(r"\[(.+)\](?: ?: ?(\S*))?", rest):
        host, port = found[1] if _is_ipv6(found[1]) else "", found[2]
    elif found := re.fullmatch(r"([\w-]+(?:\.[\w-]+)*\.?)(?: ?: ?([^\s:]*))?", rest):
        host, port = found[1].lower(), found[2]
    else:
        host, port = "", None
    if re.fullmatch(r"[\d.]+", host):
        host = _ipv4(host)
    if not host:
        raise ValueError(f"“{text}” is not an address. {_EXAMPLES}")
    if port and not (port.isdecimal() and len(port) <= 5 and 0 < int(port) < 65536):
        raise ValueError(f"“{port}” is not a port. A port is a number from 1 to 65535.")
    return Address(host, int(port) if port else DEFAULT_PORT, _SECURE[scheme.lower()])


def _is_ipv6(text: str) -> bool:
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return True


def _ipv4(text: str) -> str:
    # Left to the resolver, 192.168.001.020 would be octal and 192.168.1 another machine.
    try:
        parts = (str(int(part)) for part in text.rstrip(".").split("."))
        return str(ipaddress.IPv4Address(".".join(parts)))
    except ValueError:
        return ""
