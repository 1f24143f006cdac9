"""Opening a door from the command line: beside `parlour host`, or alone as `parlour ssh`."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from parlour_client.local.local_door import OpenDoor
from parlour_client.net.dial import CannotConnect, Security
from parlour_client.ssh.destination import find_destination
from parlour_client.ssh.door import open_door
from parlour_client.visit.command import Command
from parlour_protocol.address import read_address
from parlour_system.folders import door_folder, running_server


@asynccontextmanager
async def door_for(command: Command, home: Path) -> AsyncIterator[OpenDoor]:
    folder = door_folder()
    logging.basicConfig(handlers=[logging.FileHandler(folder / "door.log", delay=True)])
    if command.address:
        address, security = read_address(command.address), Security(command.tls, command.server_key)
        invitation = address.invitation
    elif info := running_server(command.hosting(home).folder):
        address, security = read_address(info.url), Security(key=info.key)
        invitation = info.invitations[0]
    else:
        raise CannotConnect("No server runs on this machine. Start one, or give its address.")
    try:
        destination = await find_destination(address, security, invitation, folder)
    except OSError as error:
        raise CannotConnect(f"Cannot keep the door's keys in {folder}: {error.strerror}.") from None
    async with open_door(destination, folder, command.ssh_host, command.ssh_port) as door:
        yield door


async def keep_door_open(command: Command, home: Path) -> None:
    async with door_for(command, home) as door:
        print(*door.described(), "Ctrl-C closes the door.", sep="\n", flush=True)
        await asyncio.Future()
