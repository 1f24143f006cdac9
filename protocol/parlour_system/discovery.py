"""How a server is announced on the local network, by multicast DNS."""

import asyncio
import os
from typing import TYPE_CHECKING

from parlour_system.interfaces import lan_addresses

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf

SERVICE = "_parlour._tcp.local."
SECONDS_BETWEEN_LOOKS = 2


def is_on() -> bool:
    return os.environ.get("PARLOUR_DISCOVERY", "").strip().lower() not in (
        "off",
        "0",
        "no",
        "false",
    )


def open_mdns(only_at: list[str] | None = None) -> "AsyncZeroconf":
    # Only now, so that solo play starts without it.
    from zeroconf import InterfaceChoice, IPVersion
    from zeroconf.asyncio import AsyncZeroconf

    has_ipv6 = any(":" in address for address in only_at or lan_addresses())
    versions = IPVersion.All if has_ipv6 else IPVersion.V4Only
    return AsyncZeroconf(only_at or InterfaceChoice.All, ip_version=versions)


async def until_network_changes(addresses: list[str]) -> None:
    """A laptop may join a network, or be given a new address, long after Parlour has started."""
    while lan_addresses() == addresses:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
