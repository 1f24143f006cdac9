"""Opening a door from the command line: beside `parlour host`, or alone as `parlour ssh`."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from parlour_client.local.local_door import OpenDoor
from parlour_client.net.dial import CannotConnect, trusting
from parlour_client.ssh.door import open_door
from parlour_client.ssh.guest import Destination
from parlour_client.visit.command import Command
from parlour_protocol.address import read_address
from parlour_protocol.system.folders import running_server


def door_for(command: Command, home: Path) -> AbstractAsyncContextManager[OpenDoor]:
    logging.basicConfig(handlers=[logging.FileHandler(home / "ssh" / "door.log", delay=True)])
    if command.address:
        address = read_address(command.address)
        destination = Destination(address.url, command.tls, address.invitation)
    elif info := running_server(command.hosting(home).folder):
        tls = trusting(info.certificate, any_name=True) if info.certificate else None
        destination = Destination(info.url, tls, info.invitations[0])
    else:
        raise CannotConnect("No server runs on this machine. Start one, or give its address.")
    return open_door(destination, home / "ssh", command.ssh_host, command.ssh_port)


async def keep_door_open(command: Command, home: Path) -> None:
    async with door_for(command, home) as door:
        print(*door.described(), "Ctrl-C closes the door.", sep="\n", flush=True)
        await asyncio.Future()
