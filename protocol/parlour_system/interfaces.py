"""This machine's addresses, read from its interfaces. No packet is sent to find them."""

import errno
import ipaddress
import socket
from collections.abc import Iterable

# Containers, virtual machines and VPNs, which a friend on the LAN can seldom reach.
_VIRTUAL_PREFIXES = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni", "podman"),
    *("flannel", "bridge", "tun", "tap", "utun", "wg", "zt", "ppp", "ipsec"),
)
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "wireguard", "tailscale", "zerotier")


def lan_addresses() -> list[str]:
    """Those of the interfaces that are up, the likeliest first."""
    import psutil  # Only now, so that solo play starts without it.

    ranked, states = [], psutil.net_if_stats()
    for interface, entries in psutil.net_if_addrs().items():
        name, state = interface.lower(), states.get(interface)
        virtual = name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
        for entry in entries:
            if entry.family in (socket.AF_INET, socket.AF_INET6) and (not state or state.isup):
                ip = ipaddress.ip_address(entry.address)
                if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local):
                    ranked.append(((virtual, ip.is_link_local, ip.version), str(ip)))
    return [address for _, address in sorted(ranked, key=lambda pair: pair[0])]


def is_wildcard(host: str) -> bool:
    return ipaddress.ip_address(host).is_unspecified


def reachable_at(bound: list[str]) -> list[str]:
    """The addresses that others can use for sockets bound to these."""
    versions = {ipaddress.ip_address(host).version for host in bound if is_wildcard(host)}
    if not versions:
        return bound
    found = [host for host in lan_addresses() if ipaddress.ip_address(host).version in versions]
    return found or [own_address(bound)]


def own_address(bound: list[str]) -> str:
    """The address for a client on this machine."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound[0], bound[0])


def listening_on(sockets: Iterable[socket.socket]) -> tuple[list[str], int]:
    """The addresses, IPv4 first, and the port."""
    names = [name for _, name in sorted((each.family, each.getsockname()) for each in sockets)]
    return [name[0] for name in names if name[1] == names[0][1]], names[0][1]


def why_not_listening(error: Exception, host: str | None, port: int, flag: str = "--") -> str:
    """`flag` is what the flags for the host and the port begin with."""
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use. Stop what has it, or choose another with {flag}port."
    if number == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with {flag}port."
    if number in (errno.EADDRNOTAVAIL, None) or isinstance(error, socket.gaierror):
        return f"{host} is not an address of this machine. Leave out {flag}host to use them all."
    return f"Cannot listen on port {port}: {error}."
