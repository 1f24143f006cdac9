"""A server's lobby: its rooms, people and chat, live, and the ways into a game."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from parlour_client.games.catalogue import Variant
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.screens.lobby.alerts import Alerts
from parlour_client.screens.lobby.people import approach
from parlour_client.screens.lobby.rows import lobby_rows
from parlour_client.screens.players.moderating import Moderating
from parlour_client.screens.players.own_name import open_own_menu
from parlour_client.screens.results.history import HistoryScreen
from parlour_client.screens.results.standings import StandingsScreen
from parlour_client.screens.rooms.chat import ChatLine
from parlour_client.screens.rooms.invitation import InvitationScreen, draw_qr
from parlour_client.screens.rooms.new_game import RoomForm, fill_in
from parlour_client.screens.rooms.screen import be_in_room
from parlour_client.screens.study.menu import StudyScreen
from parlour_client.screens.tournaments.lists import TournamentsScreen
from parlour_client.screens.tournaments.screen import show_tournament
from parlour_client.screens.visit_screen import Seated, VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, shorten, width_of, wrap
from parlour_client.ui.dialogs import Interlude, Prompt, Question
from parlour_client.ui.field import Field
from parlour_client.ui.form import Choice, Form
from parlour_client.ui.keys import Key, instant, key
from parlour_client.ui.menu import Menu
from parlour_client.ui.shell import Shell
from parlour_client.visit.lobby import InLobby, next_slow_game
from parlour_client.visit.news import News
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Challenge, Person, Reply

ABOUT = (
    "These are the server's rooms, as they come and go. Join one that has a free seat, watch "
    "any, or make your own. A private room is not listed: ask its maker for the code. "
    "Pick a person to challenge, watch or ignore them.",
)
LABELS = 19
ROWS_OF_CHAT = 3


async def be_in_lobby(shell: Shell, visit: Visit, code: str | None = None) -> None:
    screen = LobbyScreen(shell, visit)
    first: Callable[[], Awaitable[None]] = partial(screen.join, code) if code else screen.enter_room
    with screen.lobby.following(screen.hear), Alerts(shell, visit).following():
        while True:
            try:
                await first()
                return await shell.show(screen)
            except Seated:
                first = screen.take_seat


class LobbyScreen(VisitScreen[None]):
    guards_words = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, visit)
        self.lobby = InLobby(visit)
        self._menu = Menu(lambda: lobby_rows(self, self._width))
        self._chat = ChatLine(self, self.connection.say)
        self._width = 70
        self._looking: asyncio.Task[None] | None = None

    def hear(self, reply: Reply | None) -> None:
        if reply is None and self.connection.online:
            self._looking = asyncio.create_task(self._look())
        row = None if self._menu.has_moved else self._menu.selected()
        if row and isinstance(row.id, tuple):  # It rests on a person only for want of a room.
            self._menu.select(None)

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
        if self._chat.is_open:
            self._draw_chat(page.part(0, 0, None, page.height - 1), page.height - 2)
            return self._chat.draw(canvas.part(0, canvas.height - 1))
        page = page.part(0, page.lines(0, len(lines) < 5, lines))
        is_empty = not (lobby.total or lobby.tournaments or self.lobby.chat)
        if visit.is_hosting and (page.width > 100 or is_empty):
            page = draw_qr(page, visit.link, self.shell)
        page = page.part(0, self._draw_quick_matches(page, 1) + 2)
        page = page.part(0, 0, None, page.height - 1)
        self._width = page.width - 5
        rows = self._draw_chat(page, max(ROWS_OF_CHAT, page.height // 3)) if self.lobby.chat else 0
        return self._menu.draw(page.part(0, 0, None, page.height - rows))

    def field(self) -> Field | None:
        return self._chat.field if self._chat.is_open else None

    def paste(self, text: str) -> None:
        if self.visit.has_others:
            self._chat.open()
        super().paste(text)

    def keys(self) -> list[Key]:
        if self._chat.is_open:
            return self._chat.keys()
        keys = []
        if self.connection.online:
            keys, row = self._menu.keys(), self._menu.selected()
            if row and row.does in ("join", "watch"):
                watch = partial(self.join, str(row.id), watch=True)
                keys.append(key("w", "watch", watch, 2 if row.does == "join" else 0))
            if code := next_slow_game(self.connection):
                keys.append(key("tab", "next game", partial(self.join, code), 4))
            matches = {digit: action for digit, _, action in self._quick_matches()}
            keys += [
                Key(f"1-{len(matches) - 1}", "quick match", matches, 0),
                instant(key("n", "new", self._new_room, 3)),
                instant(key("c", "code", self._code)),
                instant(key("v", "watch by code", partial(self._code, watch=True), 0)),
                *(self._gathering_keys() if self.visit.has_others else ()),
                key("g", "invite", partial(self._open, InvitationScreen), 3),
                key("s", "standings", partial(self._open, StandingsScreen)),
                key("h", "history", partial(self._open, HistoryScreen)),
            ]
        leave = key("q", "leave", partial(self.finish, None), 5)
        return [*keys, self.help_key(*ABOUT), leave]

    async def join(self, code: str, watch: bool = False) -> None:
        await self._go(self.lobby.join(code, watch, or_watch=True))

    async def enter_room(self) -> None:
        await be_in_room(self.shell, self.visit)
        await self._look()
        if self.connection.is_offered_pin:
            self.connection.is_offered_pin = False
            self.notice = theme.GOLD, f"{phrase('pin.offer')} Press y."

    async def take_seat(self) -> None:
        """In a room that the server has chosen."""
        self._chat.is_open = False  # What was typed is kept.
        if (state := self.connection.state) and not state.days:
            players = self.games.players_of(state.game, state.seats)
            await self.shell.show(Interlude(self.shell, f"Now: {players}"))
        await self.enter_room()
        if state and state.tournament:
            await self.open_tournament(state.tournament)

    async def open_tournament(self, id: int) -> None:
        await show_tournament(self, id, partial(be_in_room, self.shell, self.visit))
        await self._look()

    async def turn_page(self, after: int) -> None:
        await self._look(after)
        self._menu.select(None)

    async def answer(self, challenge: Challenge) -> None:
        news = News(self.visit)
        answers = {"w": "withdraw"} if news.is_mine(challenge) else {"y": "accept", "d": "decline"}
        question = Question("A slow game", [news.wording(challenge)], answers | {"n": "not now"})
        if (answer := await self.shell.show(question)) == "y":
            await self._go(self.connection.accept(challenge.id))
        elif answer != "n":
            await self.attempt(self.connection.decline(challenge.id))

    async def approach(self, person: Person) -> None:
        await approach(self, person, partial(self.join, watch=True))

    def _gathering_keys(self) -> list[Key]:
        is_host, moderating, row = self.connection.is_host, Moderating(self), self._menu.selected()
        keys = [
            instant(key("t", "talk", self._chat.open, 3)),
            key("o", "tournaments", partial(self._open, TournamentsScreen), 3),
            key("y", "your name", partial(open_own_menu, self), 1),
            key("p", "people", self._go_to_people, 0),
            key("u", "study", partial(self._open, StudyScreen), 0),
            key("m", "host" if is_host else "I am the host", moderating.open_panel, 3 * is_host),
        ]
        if is_host and row and row.does in ("join", "watch"):
            keys.append(key("x", "close the room", partial(moderating.close_room, str(row.id)), 1))
        return keys

    def _go_to_people(self) -> None:
        others = [p.name for p in self.lobby.page.people if p.name != self.connection.name]
        self._menu.select(tuple(others[:1]))
        self._menu.has_moved = bool(others)

    def _draw_chat(self, page: Canvas, most: int) -> int:
        """At the bottom. Returns the rows that it takes."""
        lines: list[Line] = []
        for said in self.lobby.chat:
            if said.name not in self.connection.ignoring:
                first, *rest = wrap(f"{said.name}: {said.text}", page.width - 2)
                name, colon, text = first.partition(": ")
                lines += [[(theme.SPEECH, name + colon), ("", text)], *(f"  {t}" for t in rest)]
        lines = [[(theme.DIM, "Chat " + "─" * (page.width - 5))], *lines[-most:]]
        page.lines(0, page.height - len(lines), lines)
        return len(lines)

    def _quick_matches(self) -> list[tuple[str, str, Action]]:
        """Each with its digit and its title: one for each game, and 0 for their other rules."""
        variants, count = self.games.variants(), min(9, len(self.games.playable))
        first: list[tuple[str, str, Action]] = [
            (str(digit), self.games.title_of(*variant), partial(self._match, variant))
            for digit, variant in enumerate(variants[:count], 1)
        ]
        return [*first, ("0", "More…", partial(self._match_among, variants[count:]))]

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

    async def _go(self, request: Awaitable[object]) -> None:
        await (self.enter_room() if await self.attempt(request) else self._look())

    async def _look(self, after: int | None = None) -> None:
        if self.connection.online:
            with suppress(LinkLost, CannotConnect, Refusal):
                await self.lobby.look(after)

    async def _match(self, variant: Variant) -> None:
        await self._go(self.connection.match(variant[0], options=variant[1]))

    async def _match_among(self, variants: list[Variant]) -> None:
        game = Choice("Game", {n: self.games.title_of(*v) for n, v in enumerate(variants)}, 0)
        if await self.shell.show(Form("Quick match", "find a game", lambda: [game])):
            await self._match(variants[game.value])

    async def _new_room(self) -> None:
        if await fill_in(self.shell, self.visit, RoomForm(self.games.playable)):
            await self.enter_room()

    async def _code(self, watch: bool = False) -> None:
        text = "Type the room's code, or paste its link."
        title = "Watch a room" if watch else "Join a room"
        if code := await self.shell.show(Prompt(title, text, Field(longest=200), str.strip)):
            await self.join(code, watch)

    async def _open(self, screen: type[VisitScreen[None]]) -> None:
        await self.shell.show(screen(self.shell, self.visit))
        await self._look()  # Having watched a game from there, the player is sent no more.
