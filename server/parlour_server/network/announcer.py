"""Tells the local network that this server is here."""

import asyncio
import ipaddress
import logging
import socket

from parlour_protocol import PROTOCOL_VERSION, discovery
from parlour_protocol.interfaces import is_wildcard, reachable_at

log = logging.getLogger("parlour")

# A laptop may join a network, or be given a new address, long after the server has started.
SECONDS_BETWEEN_LOOKS = 15


async def announce(bound: list[str], port: int, server_id: str, secure: bool) -> None:
    """Runs until it is cancelled."""
    if not discovery.is_on() or all(ipaddress.ip_address(host).is_loopback for host in bound):
        return
    # Only now, so that a solo server starts without it.
    from zeroconf import Error, InterfaceChoice, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    machine = socket.gethostname().partition(".")[0].encode()[:40].decode(errors="ignore")
    while True:
        hosts = reachable_at(bound)
        service = ServiceInfo(
            discovery.SERVICE,
            f"{machine or 'Parlour'}.{discovery.SERVICE}",
            port=port,
            parsed_addresses=hosts,
            server=f"parlour-{server_id[:12]}.local.",  # The machine's own name is the system's.
            properties={
                "id": server_id,
                "protocol": str(PROTOCOL_VERSION),
                "tls": str(int(secure)),
            },
        )
        interfaces = InterfaceChoice.All if any(map(is_wildcard, bound)) else bound
        try:
            async with AsyncZeroconf(interfaces) as zeroconf:
                await (await zeroconf.async_register_service(service, allow_name_change=True))
                await _until_changed(bound, hosts)
        except (OSError, RuntimeError, Error) as error:
            log.info("Cannot announce the server (%r). Friends can still type its address.", error)
            await _until_changed(bound, hosts)


async def _until_changed(bound: list[str], hosts: list[str]) -> None:
    while reachable_at(bound) == hosts:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
