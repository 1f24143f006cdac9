"""Puts a server together, and takes it apart again."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from parlour_server.ai import OPPONENTS
from parlour_server.app import App
from parlour_server.backup.daily import back_up_daily
from parlour_server.core.awake_clock import AwakeClock
from parlour_server.core.core import Core
from parlour_server.core.disk import DiskThread
from parlour_server.core.storage.database import Database
from parlour_server.core.storage.opening import open_database
from parlour_server.core.storage.schema import FILE_NAME
from parlour_server.core.transaction import Transaction
from parlour_server.data_folder import DataFolder
from parlour_server.games.chance import Chance, Fair
from parlour_server.log_files import erase_names, logging_to
from parlour_server.network.discovery import announce
from parlour_server.network.listener import Listener
from parlour_server.settings import Settings
from parlour_system.folders import ServerInfo
from parlour_system.interfaces import own_address

SECONDS_FOR_FIRST_GUEST = 20
SECONDS_FOR_NEXT_GUEST = 3
SECONDS_BETWEEN_FOLDER_CHECKS = 0.5


@asynccontextmanager
async def running(settings: Settings, chance: Chance | None = None) -> AsyncIterator[Listener]:
    async with AsyncExitStack() as stack:
        folder = DataFolder(settings.data)
        stack.callback(folder.close)
        stack.enter_context(logging_to(settings.data))
        database = open_database(settings.data / FILE_NAME, settings.durable)
        stack.callback(database.close)
        stack.callback(folder.check_for_the_last_time, database)
        server_id, certificate = database.server_id(), folder.certificate(settings)
        key = certificate.key if certificate else None
        clock, disk = AwakeClock(), DiskThread()
        stack.callback(clock.stop)
        stack.callback(disk.close)
        core = Core(database, clock, disk, chance or Fair(), OPPONENTS, settings)
        app = App(core, folder.host_key(), key)
        app.players.roster.on_delete.append(
            lambda _, names: core.transaction.between_commits(
                partial(erase_names, settings.data, names)
            )
        )
        if not settings.solo:
            stack.callback(asyncio.create_task(back_up_daily(settings.data)).cancel)
        listener = Listener(app, server_id, certificate)
        stack.push_async_callback(listener.close)
        stack.callback(app.close)
        stack.callback(disk.block_from_now_on)
        await listener.open(folder.last_port())
        url, commands = (
            listener.url(own_address(listener.bound)),
            listener.invitations.now().commands,
        )
        pid = os.getpid() if settings.until_idle else None
        folder.publish(ServerInfo(url, commands, key, pid), listener.port)
        stack.callback(folder.withdraw)
        stack.callback(asyncio.create_task(_watch(folder, database, core.transaction)).cancel)
        announcing = asyncio.create_task(
            announce(listener.bound, listener.port, server_id, bool(settings.cert))
        )
        try:
            yield listener
        finally:
            announcing.cancel()  # It says goodbye to the network while the connections close.
    await asyncio.wait([announcing])


async def _watch(folder: DataFolder, database: Database, transaction: Transaction) -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_FOLDER_CHECKS)
        transaction.between_commits(partial(folder.check, database))


async def until_idle(listener: Listener) -> None:
    """Return once no one has been connected for a little while."""
    patience = SECONDS_FOR_FIRST_GUEST
    with suppress(TimeoutError):
        while True:
            async with asyncio.timeout(None if listener.sessions else patience):
                await listener.came_or_went.wait()
            listener.came_or_went.clear()
            patience = SECONDS_FOR_NEXT_GUEST
