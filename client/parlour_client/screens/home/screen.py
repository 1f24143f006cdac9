"""The first screen: play solo, host, or join."""

import asyncio
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial

from parlour_client.games.catalogue import Catalogue
from parlour_client.local.machine import Machine
from parlour_client.local.nearby import Finder
from parlour_client.local.user import User
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.screens.home import visits
from parlour_client.screens.home.servers import ServerList, Task
from parlour_client.screens.listings import GAME_WIDTH, column, unfinished_row
from parlour_client.screens.players.naming import Dialogs
from parlour_client.screens.results.history import HistoryScreen
from parlour_client.screens.rooms.new_game import SoloForm, fill_in
from parlour_client.screens.rooms.screen import be_alone, be_in_room
from parlour_client.screens.study.menu import StudyScreen
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.dialogs import Cancelled, inform, wait_for
from parlour_client.ui.form import Choice, Form
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, instant, key
from parlour_client.ui.menu import Menu, Row, heading
from parlour_client.ui.screen import Screen
from parlour_client.ui.shell import Shell
from parlour_client.visit.visit import Visit, visiting
from parlour_protocol import replies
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


async def be_at_home(shell: Shell, user: User, machine: Machine, to_join: bool = False) -> None:
    """`to_join` goes to the only server nearby, if there is just one, or else offers the list."""
    async with Finder(shell.refresh) as finder:
        screen = HomeScreen(shell, user, machine, finder)
        try:
            if interrupted := user.interrupted_at():
                await screen.run(partial(visits.join, shell, user, interrupted))
            elif to_join:
                await wait_for(shell, finder.has_looked.wait(), "Looking for servers nearby…")
                if len(finder.servers) == 1:
                    return await screen.servers.go_to(finder.servers[0])
                screen.menu.select(screen.servers.rows()[0].id)
            screen.look()
            await shell.show(screen)
        finally:
            await screen.stop_looking()


class HomeScreen(Screen[None]):
    guards_words = True

    def __init__(self, shell: Shell, user: User, machine: Machine, finder: Finder) -> None:
        super().__init__()
        self._shell = shell
        self._user = user
        self._games = Catalogue()
        self._machine = machine
        self._unfinished: list[replies.Listing] = []
        self._looking: asyncio.Task[None] | None = None
        self.servers = ServerList(shell, user, finder, self.run)
        self.menu = Menu(self._rows, first=next(iter(self._games.playable)))

    def corner(self) -> Line:
        return self._user.name

    def draw(self, canvas: Canvas) -> None:
        height = min(len(self._rows()) + len(LOGO) + 1, canvas.height - 1)
        page = canvas.middle(min(canvas.width - 2, 68), height)
        for y, line in enumerate(LOGO):
            page.centre(y, line, theme.ACCENT)
        self.menu.draw(page.part(0, len(LOGO) + 1))

    def keys(self) -> list[Key]:
        return [
            *self.menu.keys(),
            key("h", "history", partial(self.run, partial(self._open, HistoryScreen))),
            key("u", "study", partial(self.run, partial(self._open, StudyScreen)), 3),
            instant(key("n", "switch player", partial(self.run, self._rename))),
            key("s", "settings", self._settings, 1),
            key("?", "help", self._help, 5),
            key("q", "quit", partial(self.finish, None), 5),
        ]

    async def run(self, task: Task) -> None:
        """Go somewhere and come back, with a word on what went wrong if anything did."""
        await self.stop_looking()
        try:
            await task()
        except (CannotConnect, LinkLost) as error:
            await inform(self._shell, "Not connected", str(error))
        except Refusal as refusal:
            await inform(self._shell, "That did not work", refusal.message)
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
            connection = await self._user.connect(self._machine.solo)
            try:
                found = await connection.unfinished()
                self._unfinished = [room for room in found if room.game in self._games.playable]
                self._shell.refresh()
                await asyncio.Future()  # Stay, or the server would stop before it is needed.
            finally:
                await connection.close()

    def _rows(self) -> list[Row]:
        def row(id: str, text: str, note: str, task: Task) -> Row:
            line = [("", column(text, GAME_WIDTH)), (theme.DIM, note)]
            return Row(line, partial(self.run, task), id)

        rows = [heading("Play solo")]
        for game, about in self._games.playable.items():
            rows.append(row(game, about.title, about.blurb, partial(self._solo, game)))
        if self._unfinished:
            rows += [Row(""), heading("Continue")]
            for room in self._unfinished:
                go_on = partial(self.run, partial(self._continue, room))
                rows.append(Row(unfinished_row(self._games, room), go_on, room.room, "continue"))
        host = partial(visits.host, self._shell, self._user, self._machine)
        rows += [
            Row(""),
            heading("Play with friends"),
            row("host", "Host", "Open a server on this machine", host),
        ]
        return rows + self.servers.rows()

    def _visit_solo(self) -> AbstractAsyncContextManager[Visit]:
        return visiting(self._user, self._machine.solo, Dialogs(self._shell, self._user))

    async def _solo(self, game: str) -> None:
        async with self._visit_solo() as visit:
            if await fill_in(self._shell, visit, SoloForm(visit.games.named(game))):
                await be_alone(self._shell, visit, partial(be_in_room, self._shell, visit))

    async def _continue(self, room: replies.Listing) -> None:
        self.menu.select(room.game)  # Its own row may be gone by the time that it is left.
        async with self._visit_solo() as visit:
            await visit.connection.join(room.room)
            await be_alone(self._shell, visit, partial(be_in_room, self._shell, visit))

    async def _open(self, screen: type[VisitScreen[None]]) -> None:
        async with self._visit_solo() as visit:
            await be_alone(
                self._shell, visit, partial(self._shell.show, screen(self._shell, visit))
            )

    async def _rename(self) -> None:
        why = "Each name keeps its own games. Who is playing?"
        await Dialogs(self._shell, self._user).ask_name(why)
        self._user.profile.prefer_name(self._user.name)
        self._unfinished = []

    async def _settings(self) -> None:
        profile = self._user.profile
        layouts = {False: "1 2 3 on top, as on a phone", True: "7 8 9 on top, as on a number pad"}
        numpad = Choice("Digits", layouts, profile.memory.numpad)
        bell = Choice(
            "Bell", {False: "Off", True: "Rings when it is your turn"}, profile.memory.bell
        )
        if await self._shell.show(Form("Settings", "save", lambda: [numpad, bell])):
            with profile.change() as memory:
                memory.numpad, memory.bell = numpad.value, bell.value
            if trouble := profile.take_trouble():
                await inform(self._shell, "Your profile", trouble)

    async def _help(self) -> None:
        await self._shell.show(Help("Parlour", ABOUT, self.keys()))
