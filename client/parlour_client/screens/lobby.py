"""A server's lobby: its rooms, live, and the ways into one."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from parlour_client.games.catalogue import Variant
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.screens.invitation import InvitationScreen, draw_qr
from parlour_client.screens.listings import room_row, unfinished_row
from parlour_client.screens.new_game import RoomForm, fill_in
from parlour_client.screens.records import HistoryScreen, StandingsScreen
from parlour_client.screens.room import be_in_room
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, shorten, width_of
from parlour_client.ui.dialogs import Prompt
from parlour_client.ui.field import Field
from parlour_client.ui.form import Choice, Form
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, instant, key
from parlour_client.ui.menu import Menu, Row, heading
from parlour_client.ui.shell import Shell
from parlour_client.visit.lobby import InLobby, has_a_seat
from parlour_client.visit.visit import Visit
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import PAGE_ROWS, Reply

ABOUT = (
    "These are the server's rooms, as they come and go. Join one that has a free seat, watch "
    "any, or make your own. A private room is not listed: ask its maker for the code.",
)
LABELS = 19


async def be_in_lobby(shell: Shell, visit: Visit, code: str | None = None) -> None:
    screen = LobbyScreen(shell, visit)
    with screen.lobby.following(screen.hear):
        await (screen.join(code) if code else screen.enter_room())
        await shell.show(screen)


class LobbyScreen(VisitScreen[None]):
    guards_words = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, visit)
        self.lobby = InLobby(visit)
        self._menu = Menu(self._rows)
        self._width = 70
        self._looking: asyncio.Task[None] | None = None

    def hear(self, reply: Reply | None) -> None:
        if self.connection.ended:
            self.finish(None)
        elif reply is None and self.connection.online:
            self._looking = asyncio.create_task(self._look())
        self.shell.refresh()

    def title(self) -> Line:
        return f"Lobby of {self.visit.label}"

    def corner(self) -> Line:
        return " · ".join(filter(None, [self.connection.name, self.visit.badge]))

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(min(canvas.width - 2, 110), canvas.height)
        visit, lobby = self.visit, self.lobby.page
        unnamed = lobby.online - len(lobby.names)
        names = ", ".join(lobby.names) + f" and {unnamed} more" * (unnamed > 0)
        facts = {"Phones open": visit.link, "Friends join with": visit.invitation}
        facts |= {"or with": visit.ssh_invitation}
        facts |= {"SSH fingerprint": visit.fingerprint}
        lines: list[Line] = [
            [(theme.DIM, label.ljust(LABELS)), ("", shorten(text, page.width - LABELS))]
            for label, text in [*facts.items(), (f"Online ({lobby.online})", names or " ")]
            if text
        ]
        if not self.connection.online:
            lines[0] = [(f"{theme.BAD} reverse", f" {self.connection.outage} ")]
        page = page.part(0, page.lines(0, len(lines) < 5, lines))
        if visit.is_hosting and (page.width > 100 or not lobby.total):
            page = draw_qr(page, visit.link, self.shell)
        y = self._draw_quick_matches(page, 1)
        self._width = page.width - 5
        self._menu.draw(page.part(0, y + 2))

    def keys(self) -> list[Key]:
        keys = []
        if self.connection.online:
            keys, row = self._menu.keys(), self._menu.selected()
            if row and row.does in ("join", "watch"):
                watch = partial(self.join, str(row.id), watch=True)
                keys.append(key("w", "watch", watch, 2 if row.does == "join" else 0))
            matches = {digit: action for digit, _, action in self._quick_matches()}
            keys += [
                Key(f"1-{min(9, len(matches))}", "quick match", matches, 0),
                instant(key("n", "new", self._new_room, 3)),
                instant(key("c", "code", self._code)),
                instant(key("v", "watch by code", partial(self._code, watch=True), 0)),
                key("g", "invite", partial(self._open, InvitationScreen), 3),
                key("s", "standings", partial(self._open, StandingsScreen)),
                key("h", "history", partial(self._open, HistoryScreen)),
            ]
        leave = key("q", "leave", partial(self.finish, None), 5)
        return [*keys, key("?", "help", self._help, 5), leave]

    async def join(self, code: str, watch: bool = False) -> None:
        await self._go(self.lobby.join(code, watch, or_watch=True))

    async def enter_room(self) -> None:
        await be_in_room(self.shell, self.visit)
        await self._look()

    def _quick_matches(self) -> list[tuple[str, str, Action]]:
        """Each with its digit and its title. When the digits run out, 0 offers the rest."""
        variants = self.lobby.quick_matches()
        first: list[tuple[str, str, Action]] = [
            (str(digit), self.games.title_of(*variant), partial(self._match, variant))
            for digit, variant in enumerate(variants[:9], 1)
        ]
        return first + [("0", "More…", partial(self._match_among, variants[9:]))] * (
            len(variants) > 9
        )

    def _draw_quick_matches(self, page: Canvas, y: int) -> int:
        x = page.put(0, y, "Quick match".ljust(LABELS), theme.DIM)
        indent, x = (LABELS, x) if page.width > 60 else (3, page.width)
        for digit, title, action in self._quick_matches():
            entry = [(theme.ACCENT, digit), ("", f" {title}")]
            if x + width_of(entry) > page.width:
                x, y = indent, y + 1
            page.part(x, y, width_of(entry), 1).on_click(action)
            x = page.put(x, y, entry) + 2
        return y

    def _rows(self) -> list[Row]:
        lobby, page, rows = self.lobby, self.lobby.page, []
        own = {room.room for room in lobby.unfinished}
        if own:
            rows.append(heading("Your unfinished games"))
            for room in lobby.unfinished:
                go_on = partial(self.join, room.room)
                rows.append(Row(unfinished_row(self.games, room), go_on, room.room, "continue"))
            rows.append(Row(""))
        rows.append(heading(f"Rooms ({page.total})" if page.total else "Rooms"))
        if lobby.after:
            rows.append(Row("Earlier rooms…", partial(self._turn, lobby.after - PAGE_ROWS), "<"))
        for room in page.rooms:
            if room.room not in own:
                does = "join" if has_a_seat(room) else "watch"
                action = partial(self.join, room.room, does == "watch")
                rows.append(Row(room_row(self.games, room, self._width), action, room.room, does))
        if page.next:
            rows.append(Row("More rooms…", partial(self._turn, page.next), ">"))
        if not page.total:
            rows.append(Row([("", "   None yet. "), (theme.ACCENT, "n"), ("", " makes one.")]))
        return rows

    async def _go(self, request: Awaitable[object]) -> None:
        await (self.enter_room() if await self.attempt(request) else self._look())

    async def _turn(self, after: int) -> None:
        await self._look(after)
        self._menu.select(None)

    async def _look(self, after: int | None = None) -> None:
        if self.connection.online:
            with suppress(LinkLost, CannotConnect, Refusal):
                await self.lobby.look(after)

    async def _match(self, variant: Variant) -> None:
        await self._go(self.lobby.match(*variant))

    async def _match_among(self, variants: list[Variant]) -> None:
        game = Choice("Game", {n: self.games.title_of(*v) for n, v in enumerate(variants)}, 0)
        if await self.shell.show(Form("Quick match", "find a game", lambda: [game])):
            await self._match(variants[game.value])

    async def _new_room(self) -> None:
        if await fill_in(self.shell, self.visit, RoomForm(self.games.playable)):
            await self.enter_room()

    async def _code(self, watch: bool = False) -> None:
        text = "Type the room's code, in any letter case."
        title = "Watch a room" if watch else "Join a room"
        if code := await self.shell.show(Prompt(title, text, Field(longest=20), str.strip)):
            await self.join(code, watch)

    async def _open(self, screen: type[VisitScreen[None]]) -> None:
        await self.shell.show(screen(self.shell, self.visit))

    async def _help(self) -> None:
        await self.shell.show(Help("The lobby", ABOUT, self.keys()))
