"""Tells the local network that this server is here."""

import ipaddress
import logging
import socket

from parlour_protocol import PROTOCOL_VERSION
from parlour_system import discovery
from parlour_system.interfaces import is_wildcard, lan_addresses, reachable_at

log = logging.getLogger("parlour")


def announced_name(server_id: str) -> str:
    """Not the machine's own name, which is the system's to announce."""
    return f"parlour-{server_id[:12]}.local"


async def announce(bound: list[str], port: int, server_id: str, secure: bool) -> None:
    """Runs until it is cancelled."""
    if not discovery.is_on() or all(ipaddress.ip_address(host).is_loopback for host in bound):
        return
    # Only now, so that a solo server starts without it.
    from zeroconf import Error, ServiceInfo

    machine = socket.gethostname().partition(".")[0].encode()[:40].decode(errors="ignore")
    while True:
        present = lan_addresses()
        service = ServiceInfo(
            discovery.SERVICE,
            # Two that start together would both find the machine's bare name free.
            f"{machine or 'Parlour'} {server_id[:4]}{port:04x}.{discovery.SERVICE}",
            port=port,
            parsed_addresses=reachable_at(bound),
            server=f"{announced_name(server_id)}.",
            properties={
                "id": server_id,
                "name": machine,
                "protocol": str(PROTOCOL_VERSION),
                "tls": str(int(secure)),
            },
        )
        try:
            async with discovery.open_mdns(None if any(map(is_wildcard, bound)) else bound) as mdns:
                await (await mdns.async_register_service(service, allow_name_change=True))
                await discovery.until_network_changes(present)
        except (OSError, RuntimeError, Error) as error:
            log.info("Cannot announce the server (%r). Friends can still type its address.", error)
            await discovery.until_network_changes(present)
