"""Which addresses count as near enough to be let in with no password."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from time import monotonic

# Not `is_private`, which also holds for tunnels and other ranges that reach across the internet.
_NEVER_PUBLIC = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "::1/128", "169.254.0.0/16", "fe80::/10"),
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),
        "100.64.0.0/10",  # Tailscale's, among others.
    )
]
SECONDS_BETWEEN_READINGS = 1


def read_ip(text: str) -> IPv4Address | IPv6Address:
    """An IPv4 address is the same one when it is written as IPv6. Raises ValueError."""
    address = ip_address(text)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


class LocalNetworks:
    def __init__(self) -> None:
        self._on_link: list[IPv4Network | IPv6Network] = []
        self._stale_at = 0.0

    def holds(self, address: str) -> bool:
        with suppress(ValueError):  # A socket that was reset at once has no address.
            ip = read_ip(address)
            return any(ip in network for network in _NEVER_PUBLIC) or self._is_on_link(ip)
        return False

    def _is_on_link(self, ip: IPv4Address | IPv6Address) -> bool:
        if monotonic() >= self._stale_at:
            self._on_link, self._stale_at = _own_networks(), monotonic() + SECONDS_BETWEEN_READINGS
        return any(ip in network for network in self._on_link)


def _own_networks() -> list[IPv4Network | IPv6Network]:
    import psutil  # Only now, so that solo play starts without it.

    networks = []
    for entries in psutil.net_if_addrs().values():
        for entry in entries:
            if entry.family in (socket.AF_INET, socket.AF_INET6):
                # Windows gives no mask for IPv6, where a link is nearly always a /64.
                bits = int(ip_address(entry.netmask)).bit_count() if entry.netmask else 64
                with suppress(ValueError):
                    networks.append(ip_network(f"{entry.address}/{bits}", strict=False))
    return networks
