"""Puts a server together, and takes it apart again."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from parlour_protocol.system import folders
from parlour_protocol.system.interfaces import own_address
from parlour_protocol.text import random_code
from parlour_server.ai import OPPONENTS
from parlour_server.games.chance import Chance, Fair
from parlour_server.network.discovery import announce
from parlour_server.network.listener import Listener
from parlour_server.runtime.awake_clock import AwakeClock
from parlour_server.service.assembly import Assembly
from parlour_server.settings import Settings
from parlour_server.store.schema import FILE_NAME, open_database

SECONDS_FOR_FIRST_GUEST = 20
SECONDS_FOR_NEXT_GUEST = 3


class FolderBusy(Exception):
    pass


@asynccontextmanager
async def running(settings: Settings, chance: Chance | None = None) -> AsyncIterator[Listener]:
    async with AsyncExitStack() as stack:
        lock = folders.occupy(settings.data)
        if lock is None:
            raise FolderBusy(
                f"Another Parlour server is using {settings.data}. "
                "Stop it, or give this one a folder of its own with --data."
            )
        stack.callback(lock.release)
        database = open_database(settings.data / FILE_NAME, settings.durable)
        stack.callback(database.close)
        clock = AwakeClock()
        stack.callback(clock.stop)
        host_key = _host_key(settings.data)
        parts = Assembly(database, clock, chance or Fair(), OPPONENTS, settings, host_key)
        listener = Listener(
            parts.dispatch, parts.health, parts.invitations, settings, database.server_id()
        )
        stack.push_async_callback(listener.close)
        stack.callback(parts.close)
        await listener.open()
        url, cert = listener.url(own_address(listener.bound)), settings.cert
        info = folders.ServerInfo(
            url, listener.invitations.now().commands, None if cert is None else str(cert)
        )
        info.pid = os.getpid() if settings.until_idle else None
        folders.write_server_info(settings.data, info)
        stack.callback(folders.remove_server_info, settings.data)
        announcing = asyncio.create_task(
            announce(listener.bound, listener.port, database.server_id(), bool(cert))
        )
        try:
            yield listener
        finally:
            announcing.cancel()  # It says goodbye to the network while the connections close.
    await asyncio.wait([announcing])


def _host_key(folder: Path) -> str:
    if not folders.read_host_key(folder):
        folders.write_privately(folder / folders.HOST_KEY_FILE, f"{random_code(4, 4)}\n".encode())
    return folders.read_host_key(folder)


async def until_idle(listener: Listener) -> None:
    """Return once no one has been connected for a little while."""
    patience = SECONDS_FOR_FIRST_GUEST
    with suppress(TimeoutError):
        while True:
            async with asyncio.timeout(None if listener.sessions else patience):
                await listener.came_or_went.wait()
            listener.came_or_went.clear()
            patience = SECONDS_FOR_NEXT_GUEST
