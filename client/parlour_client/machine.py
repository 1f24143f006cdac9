"""What a client on this machine can start: the solo server, the LAN server, and an SSH door."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from parlour_client.commands import Command
from parlour_client.local_server import SoloServer

if TYPE_CHECKING:
    from parlour_client.ssh.door import OpenDoor


class Machine:
    def __init__(self, command: Command, home: Path) -> None:
        self.solo = SoloServer(home, command.server_flags if command.setup else ())
        self.hosting = command.hosting(home)
        self._command = command
        self._home = home

    @asynccontextmanager
    async def door(self) -> AsyncIterator["OpenDoor | None"]:
        """Open to the LAN server, if that was asked for."""
        if not self._command.ssh:
            yield None
            return
        from parlour_client.ssh.opening import door_for  # Only now: asyncssh is slow to load.

        async with door_for(self._command, self._home) as door:
            yield door
