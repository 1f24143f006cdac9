"""A screen that talks to a server. There are no globals, so many clients can share a process."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.ui import theme
from parlour_client.ui.dialogs import Cancelled, wait_for
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, key
from parlour_client.ui.screen import Result, Screen
from parlour_client.ui.shell import Shell
from parlour_client.visit import files
from parlour_client.visit.visit import Visit
from parlour_protocol.refusal import Refusal

T = TypeVar("T")


class Seated(Exception):
    """The player is in a new room, whatever screen they were looking at."""


class VisitScreen(Screen[Result]):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__()
        self.shell = shell
        self.visit = visit
        self.connection = visit.connection
        self.games = visit.games

    def help_key(self, *about: str) -> Key:
        return key("?", "help", lambda: self.shell.show(Help("Help", about, self.keys())), 5)

    def back_keys(self: "VisitScreen[None]", *about: str) -> list[Key]:
        back = key(("q", "escape"), "back", partial(self.finish, None), 5)
        return [self.help_key(*about), back]

    async def report(self, request: Awaitable[object], success: str) -> None:
        if await self.attempt(request):
            self.notice = theme.GOOD, success

    async def hand_over(self, stem: str, format: files.Format, lines: list[str]) -> None:
        """As a file, or to an SSH guest on the screen."""
        if not self.visit.has_files:
            return await self.shell.show(
                Help("To copy, hold Shift and select", lines, spaced=False)
            )
        try:
            self.notice = theme.GOOD, f"Saved as {files.save(stem, format, lines)}"
        except Refusal as refusal:
            self.complain(refusal.message)

    async def attempt(
        self, request: Awaitable[T], waiting: Callable[[], str] | None = None
    ) -> T | None:
        return await attempt(self.shell, self.visit, self, request, waiting)


async def attempt(
    shell: Shell,
    visit: Visit,
    screen: Screen[Any],
    request: Awaitable[T],
    waiting: Callable[[], str] | None = None,
) -> T | None:
    """Await a request. If it fails, say why on the screen and return None."""

    def usual() -> str:
        return "Waiting for the server…" if visit.connection.online else visit.connection.outage

    try:
        # A game may have moved on during a long wait, so keys from before it are not played.
        return await wait_for(shell, request, waiting or usual, keeps_keys=False)
    except (Refusal, LinkLost, CannotConnect) as error:
        screen.complain(str(error))
    except Cancelled:
        pass
    return None
