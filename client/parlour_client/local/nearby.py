"""Finding the servers that announce themselves on the local network."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from parlour_client.net.dial import CannotConnect, reach
from parlour_protocol.address import Address
from parlour_protocol.text import clean
from parlour_system import discovery
from parlour_system.interfaces import lan_addresses

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf

SECONDS_TO_LOOK = 2


def why_none_found() -> str:
    if not discovery.is_on():
        return "PARLOUR_DISCOVERY is off, so no server is looked for. Typing the address works."
    return "No server was found nearby. Some networks hide them: typing the address still works."


class Nearby(NamedTuple):
    id: str
    name: str
    addresses: list[Address]

    async def answering_address(self) -> str:
        """A machine may list addresses that cannot be reached from here, so all are tried."""
        first = self.addresses[0]
        with (
            suppress(OSError),
            await reach([a.host for a in self.addresses], first.port, 3) as link,
        ):
            return str(first._replace(host=link.getpeername()[0]))
        raise CannotConnect(
            f"{self.name} is announced, but does not answer. Check that its server is running, "
            f"and that its firewall lets in TCP port {self.addresses[0].port}."
        )


class Finder:
    """Looks for as long as its `async with` lasts. It never fails: it only finds nothing."""

    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        self.has_looked = asyncio.Event()  # For long enough that finding nothing means something.
        self._changed = changed
        self._found: dict[str, Nearby] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def servers(self) -> list[Nearby]:
        return sorted({server.id: server for server in self._found.values()}.values())

    async def __aenter__(self) -> Self:
        if discovery.is_on():
            self._tasks.add(asyncio.create_task(self._browse()))
        else:
            self.has_looked.set()
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _browse(self) -> None:
        # Only now, so that solo play starts without it.
        from zeroconf import Error, ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser

        def heard(name: str, state_change: ServiceStateChange, **_: Any) -> None:
            if state_change is ServiceStateChange.Removed:
                self._found.pop(name, None)
                self._changed()
            else:
                self._tasks.add(task := asyncio.create_task(self._resolve(zeroconf, name)))
                task.add_done_callback(self._tasks.discard)

        while True:
            present = lan_addresses()
            try:
                async with (
                    discovery.open_mdns() as zeroconf,
                    AsyncServiceBrowser(zeroconf.zeroconf, discovery.SERVICE, [heard]),
                ):
                    await asyncio.sleep(SECONDS_TO_LOOK)
                    await self._wait_for_another_network(present)
            except (OSError, RuntimeError, Error):
                await self._wait_for_another_network(present)

    async def _wait_for_another_network(self, present: list[str]) -> None:
        self.has_looked.set()
        self._changed()
        await discovery.until_network_changes(present)
        self._found.clear()

    async def _resolve(self, zeroconf: "AsyncZeroconf", name: str) -> None:
        service = await zeroconf.async_get_service_info(discovery.SERVICE, name)
        if service and service.port and service.parsed_addresses():
            facts = service.decoded_properties
            secure = facts.get("tls") == "1"
            addresses = [Address(host, service.port, secure) for host in service.parsed_addresses()]
            label = clean(facts.get("name") or name.removesuffix(f".{discovery.SERVICE}"))
            self._found[name] = Nearby(facts.get("id") or name, label, addresses)
            self._changed()


async def look_around() -> list[Nearby]:
    async with Finder() as finder:
        await finder.has_looked.wait()
        return finder.servers


async def address_of(server_id: str) -> str | None:
    """Where a known server is now, which may not be where it was."""
    for server in await look_around():
        if server.id == server_id:
            return await server.answering_address()
    return None
