"""The servers that a player can go to: those nearby, those used before, and any that is typed."""

from collections.abc import Awaitable, Callable
from functools import partial

from parlour_client.local.nearby import Finder, Nearby, why_none_found
from parlour_client.local.user import User
from parlour_client.screens.home import visits
from parlour_client.screens.listings import GAME_WIDTH, column
from parlour_client.ui import theme
from parlour_client.ui.canvas import wrap
from parlour_client.ui.dialogs import Prompt, wait_for
from parlour_client.ui.field import Field
from parlour_client.ui.menu import Row
from parlour_client.ui.shell import Shell
from parlour_protocol.address import read_address

Task = Callable[[], Awaitable[object]]


class ServerList:
    def __init__(
        self, shell: Shell, user: User, finder: Finder, run: Callable[[Task], Awaitable[None]]
    ):
        self._shell = shell
        self._user = user
        self._join = partial(visits.join, shell, user)
        self._finder = finder
        self._run = run
        self._address = Field(placeholder="192.168.1.20")

    def rows(self) -> list[Row]:
        nearby = self._finder.servers
        rows = [
            self._row(
                server.id,
                server.name,
                f"Nearby, at {server.addresses[0]}",
                partial(self.go_to, server),
            )
            for server in nearby
        ]
        for id, address in reversed(self._user.profile.memory.servers.items()):
            if all(id != server.id for server in nearby):
                rejoin = partial(self._join, address)
                rows.append(self._row(id, address, "Used before", rejoin))
        rows.append(
            self._row("join", "by address", "Type what the host's screen shows", self._type)
        )
        if not nearby:
            has_looked = self._finder.has_looked.is_set()
            text = why_none_found() if has_looked else "Looking for servers nearby…"
            rows += [Row([(theme.DIM, f"   {line}")]) for line in [*wrap(text, 56), ""][:2]]
        return rows

    async def go_to(self, server: Nearby) -> None:
        calling = server.answering_address()
        await self._join(await wait_for(self._shell, calling, "Calling…"))

    def _row(self, id: str, where: str, note: str, task: Task) -> Row:
        text = f"Join {where}"
        line = [("", column(text, max(GAME_WIDTH, min(len(text) + 2, 40)))), (theme.DIM, note)]
        return Row(line, partial(self._run, task), id, "join")

    async def _type(self) -> None:
        prompt = Prompt(
            "Join", "Type the address that the host's screen shows.", self._address, read_address
        )
        if address := await self._shell.show(prompt):
            await self._join(str(address))
