"""What every screen is given. There are no globals, so many clients can share a process."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from parlour_client.connection import Connection
from parlour_client.dial import CannotConnect
from parlour_client.link import LinkLost
from parlour_client.player import Player
from parlour_client.ui.dialogs import Cancelled, wait_for
from parlour_client.ui.screen import Screen
from parlour_client.ui.shell import Shell
from parlour_protocol.refusal import Refusal

T = TypeVar("T")


@dataclass
class Context:
    shell: Shell
    player: Player
    badge: str = ""  # Kept in sight, in the corner of the screen.


@dataclass
class Visit:
    """A stay on one server."""

    context: Context
    connection: Connection
    label: str = ""  # The server, for the title bar. Empty in solo play.
    invitation: str = ""  # The command that brings a friend here.
    ssh_invitation: str = ""
    fingerprint: str = ""

    async def attempt(
        self, screen: Screen[Any], request: Awaitable[T], waiting: Callable[[], str] | None = None
    ) -> T | None:
        """Await a request. If it fails, say why on the screen and return None."""
        try:
            return await wait_for(self.context.shell, request, waiting or self._waiting)
        except (Refusal, LinkLost, CannotConnect) as error:
            screen.complain(str(error))
        except Cancelled:
            pass
        return None

    async def until_answered_or_offline(self, request: "asyncio.Task[Any]") -> None:
        offline = asyncio.create_task(
            self.connection.wait_until(lambda: not self.connection.online)
        )
        try:
            await asyncio.wait([request, offline], return_when=asyncio.FIRST_COMPLETED)
        finally:
            offline.cancel()

    def _waiting(self) -> str:
        return "Waiting for the server…" if self.connection.online else self.connection.outage
