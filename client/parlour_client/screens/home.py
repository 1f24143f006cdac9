"""The first screen: play solo, host, or join."""

import asyncio
from contextlib import suppress
from functools import partial

from parlour_client.dial import CannotConnect
from parlour_client.games import GAMES
from parlour_client.link import LinkLost
from parlour_client.machine import Machine
from parlour_client.nearby import Finder
from parlour_client.screens import visits
from parlour_client.screens.context import Context, Visit
from parlour_client.screens.listings import GAME_WIDTH, column, unfinished_row
from parlour_client.screens.naming import ask_name
from parlour_client.screens.new_game import SoloForm, fill_in
from parlour_client.screens.records import HistoryScreen
from parlour_client.screens.room import be_in_room
from parlour_client.screens.servers import Errand, ServerList
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.dialogs import Cancelled, inform, wait_for
from parlour_client.ui.form import Choice, Form
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, instant, key
from parlour_client.ui.menu import Menu, Row, heading
from parlour_client.ui.screen import Screen
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal

LOGO = (
    "┏━┓┏━┓┏━┓╻  ┏━┓╻ ╻┏━┓",
    "┣━┛┣━┫┣┳┛┃  ┃ ┃┃ ┃┣┳┛",
    "╹  ╹ ╹╹┗╸┗━╸┗━┛┗━┛╹┗╸",
)
ABOUT = (
    "Play alone on this machine, or with friends on your network: one of you hosts, and the "
    "others join. Every move is saved, so you can quit at any time and continue later.",
)


async def be_at_home(context: Context, machine: Machine, to_join: bool = False) -> None:
    """`to_join` goes to the only server nearby, if there is just one, or else offers the list."""
    async with Finder(context.shell.refresh) as finder:
        screen = HomeScreen(context, machine, finder)
        try:
            if interrupted := context.player.interrupted_at():
                await screen.run(partial(visits.join, context, interrupted))
            elif to_join:
                await wait_for(
                    context.shell, finder.has_looked.wait(), "Looking for servers nearby…"
                )
                if len(finder.servers) == 1:
                    return await screen.servers.go_to(finder.servers[0])
                screen.menu.select(screen.servers.rows()[0].id)
            screen.look()
            await context.shell.show(screen)
        finally:
            await screen.stop_looking()


class HomeScreen(Screen[None]):
    guards_words = True

    def __init__(self, context: Context, machine: Machine, finder: Finder) -> None:
        super().__init__()
        self._context = context
        self._shell = context.shell
        self._player = context.player
        self._machine = machine
        self._unfinished: list[replies.Listing] = []
        self._looking: asyncio.Task[None] | None = None
        self.servers = ServerList(context, finder, self.run)
        self.menu = Menu(self._rows, first=next(iter(GAMES)))

    def corner(self) -> Line:
        return self._player.name

    def draw(self, canvas: Canvas) -> None:
        height = min(len(self._rows()) + len(LOGO) + 1, canvas.height - 1)
        page = canvas.middle(min(canvas.width - 2, 68), height)
        for y, line in enumerate(LOGO):
            page.centre(y, line, theme.ACCENT)
        self.menu.draw(page.part(0, len(LOGO) + 1))

    def keys(self) -> list[Key]:
        return [
            *self.menu.keys(),
            key("h", "history", partial(self.run, self._history)),
            instant(key("n", "change name", partial(self.run, self._rename))),
            key("s", "settings", self._settings),
            key("?", "help", self._help, 5),
            key("q", "quit", partial(self.finish, None), 5),
        ]

    async def run(self, errand: Errand) -> None:
        """Go somewhere and come back, with a word on what went wrong if anything did."""
        await self.stop_looking()
        try:
            await errand()
        except (CannotConnect, Refusal, LinkLost) as error:
            await inform(self._shell, "That did not work", str(error))
        except Cancelled:
            pass
        self.look()

    def look(self) -> None:
        """Find the unfinished solo games. That also warms up the solo server."""
        self._looking = self._looking or asyncio.create_task(self._find_unfinished())

    async def stop_looking(self) -> None:
        if looking := self._looking:
            self._looking = None
            looking.cancel()
            await asyncio.wait([looking])

    async def _find_unfinished(self) -> None:
        with suppress(CannotConnect, Refusal, LinkLost):
            connection = await self._player.connect(self._machine.solo)
            try:
                found = await connection.ask(requests.Unfinished(), replies.Unfinished)
                self._unfinished = [room for room in found.rooms if room.game in GAMES]
                self._shell.refresh()
                await asyncio.Future()  # Stay, or the server would stop before it is needed.
            finally:
                await connection.close()

    def _rows(self) -> list[Row]:
        def row(id: str, text: str, note: str, errand: Errand) -> Row:
            line = [("", column(text, GAME_WIDTH)), (theme.DIM, note)]
            return Row(line, partial(self.run, errand), id)

        rows = [heading("Play solo")]
        rows += [row(w.name, w.title, w.blurb, partial(self._solo, w.name)) for w in GAMES.values()]
        if self._unfinished:
            rows += [Row(""), heading("Continue")]
            for room in self._unfinished:
                go_on = partial(self.run, partial(self._continue, room))
                rows.append(Row(unfinished_row(room), go_on, room.room, "continue"))
        host = partial(visits.host, self._context, self._machine)
        rows += [
            Row(""),
            heading("Play with friends"),
            row("host", "Host", "Open a server on this machine", host),
        ]
        return rows + self.servers.rows()

    async def _solo(self, game: str) -> None:
        form = SoloForm(GAMES[game])
        async with visits.connected(self._context, self._machine.solo) as connection:
            visit = Visit(self._context, connection)
            if await fill_in(visit, form, form.setup):
                await be_in_room(visit)

    async def _continue(self, room: replies.Listing) -> None:
        self.menu.select(room.game)  # Its own row may be gone by the time that it is left.
        async with visits.connected(self._context, self._machine.solo) as connection:
            await connection.join(room.room)
            await be_in_room(Visit(self._context, connection))

    async def _history(self) -> None:
        async with visits.connected(self._context, self._machine.solo) as connection:
            await self._shell.show(HistoryScreen(Visit(self._context, connection)))

    async def _rename(self) -> None:
        await ask_name(self._context, "Each name keeps its own games. Who is playing?")
        self._player.profile.prefer_name(self._player.name)
        self._unfinished = []

    async def _settings(self) -> None:
        profile = self._player.profile
        layouts = {False: "1 2 3 on top, as on a phone", True: "7 8 9 on top, as on a number pad"}
        numpad = Choice("Digits", layouts, profile.memory.numpad)
        bell = Choice(
            "Bell", {False: "Off", True: "Rings when it is your turn"}, profile.memory.bell
        )
        if await self._shell.show(Form("Settings", "save", lambda: [numpad, bell])):
            with profile.change() as memory:
                memory.numpad, memory.bell = numpad.value, bell.value

    async def _help(self) -> None:
        await self._shell.show(Help("Parlour", ABOUT, self.keys()))
