"""A server's lobby: its rooms, live, and the ways into one."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from parlour_client.dial import CannotConnect
from parlour_client.games import GAMES, title_of, variants
from parlour_client.link import LinkLost
from parlour_client.screens.context import Visit
from parlour_client.screens.listings import room_row, unfinished_row
from parlour_client.screens.new_game import RoomForm, fill_in
from parlour_client.screens.records import HistoryScreen, StandingsScreen
from parlour_client.screens.room import be_in_room
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, shorten, width_of
from parlour_client.ui.dialogs import Prompt
from parlour_client.ui.field import Field
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, instant, key
from parlour_client.ui.menu import Menu, Row, heading
from parlour_client.ui.screen import Screen
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import PAGE_ROWS, Listing, Lobby, Reply

ABOUT = (
    "These are the server's rooms, as they come and go. Join one that has a free seat, watch "
    "any, or make your own. A private room is not listed: ask its maker for the code.",
)


async def be_in_lobby(visit: Visit, code: str | None = None) -> None:
    screen = LobbyScreen(visit)
    stop_listening = visit.connection.listen(screen.hear)
    try:
        if code:
            await screen.join(code)
        else:
            await screen.enter_room()
        await visit.context.shell.show(screen)
    finally:
        stop_listening()


class LobbyScreen(Screen[None]):
    guards_words = True

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._connection = visit.connection
        self._shell = visit.context.shell
        self._lobby = Lobby([], 0)
        self._after = 0
        self._unfinished: list[Listing] = []
        self._menu = Menu(self._rows)
        self._width = 70
        self._looking: asyncio.Task[None] | None = None

    def hear(self, reply: Reply | None) -> None:
        if isinstance(reply, Lobby):
            self._lobby = reply
        elif self._connection.ended:
            self.finish(None)
        elif reply is None and self._connection.online:
            self._looking = asyncio.create_task(self._look())
        self._shell.refresh()

    def title(self) -> Line:
        return f"Lobby of {self._visit.label}"

    def corner(self) -> Line:
        return " · ".join(filter(None, [self._connection.name, self._visit.context.badge]))

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(min(canvas.width - 2, 110), canvas.height - 2)
        if self._connection.online:
            page.put(0, 0, [(theme.DIM, "Friends join with  "), ("", self._visit.invitation)])
        else:
            page.put(0, 0, f" {self._connection.outage} ", f"{theme.BAD} reverse")
        for label, text in (
            ("or with", self._visit.ssh_invitation),
            ("SSH fingerprint", self._visit.fingerprint),
        ):
            if text:
                page = page.part(0, 1)
                page.put(0, 0, [(theme.DIM, label.ljust(19)), ("", text)])
        lobby = self._lobby
        more = (
            f" and {lobby.online - len(lobby.names)} more"
            if lobby.online > len(lobby.names)
            else ""
        )
        label = f"Online ({lobby.online})".ljust(19)
        names = shorten(", ".join(lobby.names) + more, page.width - len(label))
        page.put(0, 1, [(theme.DIM, label), ("", names)])
        y = self._draw_quick_matches(page, 3)
        self._width = page.width - 5
        self._menu.draw(page.part(0, y + 2))

    def _draw_quick_matches(self, page: Canvas, y: int) -> int:
        x = indent = page.put(0, y, "Quick match".ljust(19), theme.DIM)
        for number, game in enumerate(variants(self._connection.games), 1):
            entry = [(theme.ACCENT, str(number)), ("", f" {title_of(*game)}")]
            if x + width_of(entry) > page.width:
                x, y = indent, y + 1
            page.part(x, y, width_of(entry), 1).on_click(partial(self._match, *game))
            x = page.put(x, y, entry) + 2
        return y

    def keys(self) -> list[Key]:
        keys = []
        if self._connection.online:
            keys = self._menu.keys()
            row = self._menu.selected()
            if row and row.does in ("join", "watch"):
                watch = partial(self.join, str(row.id), watch=True)
                keys.append(key("w", "watch", watch, 2 if row.does == "join" else 0))
            matches: dict[str, Action] = {
                str(number): partial(self._match, *game)
                for number, game in enumerate(variants(self._connection.games), 1)
            }
            keys.append(Key(f"1-{len(matches)}", "quick match", matches, 0))
            keys += [
                instant(key("n", "new", self._new_room, 3)),
                instant(key("c", "code", self._code)),
                instant(key("v", "watch by code", partial(self._code, watch=True), 0)),
            ]
            keys += [
                key("s", "standings", lambda: self._shell.show(StandingsScreen(self._visit))),
                key("h", "history", lambda: self._shell.show(HistoryScreen(self._visit))),
            ]
        leave = key("q", "leave", partial(self.finish, None), 5)
        return [*keys, key("?", "help", self._help, 5), leave]

    async def join(self, code: str, watch: bool = False) -> None:
        if await self._visit.attempt(self, self._join_or_watch(code, watch)):
            await self.enter_room()
        else:
            await self._look()

    async def enter_room(self) -> None:
        await be_in_room(self._visit)
        await self._look()

    async def _join_or_watch(self, code: str, watch: bool) -> replies.State:
        try:
            return await self._connection.join(code, watch=watch)
        except Refusal as refusal:
            if watch or refusal.code != "room_full":
                raise
        return await self._connection.join(code, watch=True)

    def _rows(self) -> list[Row]:
        lobby, rows = self._lobby, []
        own = {room.room for room in self._unfinished}
        if own:
            rows.append(heading("Your unfinished games"))
            for room in self._unfinished:
                go_on = partial(self.join, room.room)
                rows.append(Row(unfinished_row(room), go_on, room.room, "continue"))
            rows.append(Row(""))
        rows.append(heading(f"Rooms ({lobby.total})" if lobby.total else "Rooms"))
        if self._after:
            rows.append(Row("Earlier rooms…", partial(self._turn, self._after - PAGE_ROWS), "<"))
        for room in lobby.rooms:
            if room.room not in own:
                does = "join" if None in room.seats or room.joinable else "watch"
                action = partial(self._choose, room)
                rows.append(Row(room_row(room, self._width), action, room.room, does))
        if lobby.next:
            rows.append(Row("More rooms…", partial(self._turn, lobby.next), ">"))
        if not lobby.total:
            rows.append(Row([("", "   None yet. "), (theme.ACCENT, "n"), ("", " makes one.")]))
        return rows

    async def _choose(self, room: Listing) -> None:
        if room.game in GAMES:
            await self.join(room.room, watch=not (None in room.seats or room.joinable))
        else:
            self.complain(f"This client does not know {room.game}. Update Parlour to play it.")

    async def _turn(self, after: int) -> None:
        self._after = max(0, after)
        await self._look()
        self._menu.select(None)

    async def _look(self) -> None:
        if self._connection.online:
            with suppress(LinkLost, CannotConnect, Refusal):
                own = await self._connection.ask(requests.Unfinished(), replies.Unfinished)
                self._unfinished = own.rooms
                await self._connection.lobby(self._after)

    def _games(self) -> list[str]:
        return [game for game in GAMES if game in self._connection.games]

    async def _match(self, game: str, options: dict[str, Any]) -> None:
        if await self._visit.attempt(self, self._connection.match(game, options=options)):
            await self.enter_room()

    async def _new_room(self) -> None:
        form = RoomForm(self._games())
        if await fill_in(self._visit, form, form.setup):
            await self.enter_room()

    async def _code(self, watch: bool = False) -> None:
        text = "Type the room's code, in any letter case."
        title = "Watch a room" if watch else "Join a room"
        if code := await self._shell.show(Prompt(title, text, Field(longest=20), str.strip)):
            await self.join(code, watch)

    async def _help(self) -> None:
        await self._shell.show(Help("The lobby", ABOUT, self.keys()))
