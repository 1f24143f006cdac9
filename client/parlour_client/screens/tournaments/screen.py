"""One tournament, live: its table or bracket, its games, and its rules."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlour_client.screens.listings import column
from parlour_client.screens.results.replay import show_replay
from parlour_client.screens.tournaments.brackets import bracket_lines, table_lines
from parlour_client.screens.visit_screen import Seated, VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, shorten_name, wrap
from parlour_client.ui.dialogs import Picker, confirm, pick
from parlour_client.ui.keys import Key, key
from parlour_client.ui.menu import Menu, Row, draw_tabs
from parlour_client.ui.shell import Shell
from parlour_client.visit import tournaments
from parlour_client.visit.visit import Visit
from parlour_protocol.description import ai_name
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Pairing, Tournament

STANDING, GAMES, RULES = range(3)

Watch = Callable[[], Awaitable[None]]  # Shows the room that the player has just joined.


class TournamentScreen(VisitScreen[None]):
    guards_words = True

    def __init__(self, shell: Shell, visit: Visit, id: int, watch: Watch | None = None) -> None:
        """Without `watch`, the player has come from a room."""
        super().__init__(shell, visit)
        self._id = id
        self._watch = watch
        self._tab = STANDING
        self._scroll = 0
        self._later: Tournament | None = None  # A later page of its games, which is not live.
        self._was_offline = False
        self._menu = Menu(self._game_rows)

    @property
    def _now(self) -> Tournament:
        return self.connection.followed[self._id]

    def title(self) -> Line:
        return f"Tournament {self._id} · {tournaments.title(self.games, self._now)}"

    def corner(self) -> Line:
        if not self.connection.online:
            return self.connection.outage
        return tournaments.countdown(self.connection, self._id) or f"{self._now.clock:g} s a move"

    async def attend(self) -> None:
        must_ask = self._was_offline and self.connection.online
        self._was_offline = not self.connection.online
        if must_ask:
            await self.attempt(self.connection.tournament(self._id))

    def draw(self, canvas: Canvas) -> None:
        page, now = canvas.middle(min(canvas.width - 2, 130), canvas.height - 1), self._now
        said = f"{now.progress} {now.yours}"
        if now.time_left:
            self.shell.redraw_in(0.5)
        if (state := self.connection.state) and state.you in state.to_act:
            clock = ", and your clock is running" * bool(state.time_left)
            page.centre(0, f" It is your turn{clock}. b goes back ", theme.CALL)
        y = page.lines(1, 1, wrap(said, page.width - 2), theme.GOLD if now.champion else theme.BOLD)
        first = "Entrants" if now.status == "open" else "Bracket" if now.ties else "Table"
        draw_tabs(page.part(0, y), [first, "Games", "Rules"], self._tab, self._turn_to)
        body = page.part(0, y + 2)
        if self._tab == GAMES:
            return self._menu.draw(body)
        lines = self._lines(body.width - 2)
        self._scroll = max(0, min(self._scroll, len(lines) - body.height))
        body.lines(1, -self._scroll, lines)
        if self._scroll + body.height < len(lines):
            body.right(body.height - 1, "↓", theme.ACCENT)
        return None

    def keys(self) -> list[Key]:
        steps = {"left": -1, "h": -1, "right": 1, "l": 1, "tab": 1}
        turns: dict[str, Action] = {
            name: partial(self._turn_to, self._tab + by) for name, by in steps.items()
        }
        steps = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -10, "pagedown": 10}
        scroll = Key(
            "↑↓", "scroll", {n: partial(self._move, by) for n, by in steps.items()}, 1, True
        )
        return [
            Key("←→", "tab", turns, 2, instant=True),
            *(self._menu.keys() if self._tab == GAMES else [scroll]),
            *(self._offers() if self.connection.online else ()),
            self.help_key(*self._now.rules),
            key(("q", "escape", "b"), "back", partial(self.finish, None), 5),
        ]

    def _offers(self) -> list[Key]:
        connection, now = self.connection, self._now

        def step(name: str, request: Callable[[int], Awaitable[object]]) -> Action:
            return partial(self._take_step, name, request)

        offers = {
            "enter": key("e", "enter", step("enter", connection.enter), 4),
            "rest": key("p", "pause me", step("rest", connection.rest), 3),
            "withdraw": key("w", "withdraw", step("withdraw", connection.withdraw), 3),
            "add_ai": key("a", "AIs", self._change_ais, 3),
            "start": key("s", "start", step("start", connection.start), 4),
            "resume": key("s", "go on", step("resume", connection.resume), 4),
            "cancel": key("o", "organise…", self._organise, 3),
        }
        keys = [offer for name, offer in offers.items() if name in now.can]
        return keys + [key("c", "save as CSV", self._export)] * (now.status != "open")

    async def _organise(self) -> None:
        connection, now = self.connection, self._now
        steps = {
            "pause": ("Pause it", connection.pause),
            "finish": ("End it now", connection.finish),
        }
        choices: dict[str, Callable[[], Awaitable[object]]] = {}
        for more in now.extensions:
            extend = partial(connection.extend, seconds=more.seconds, rounds=more.rounds)
            choices[more.label] = partial(self._take_step, "extend", extend)
        choices |= {"Take someone out…": self._drop} if "drop" in now.can else {}
        for name, (label, request) in (
            steps | {"cancel": ("Call it off", connection.cancel)}
        ).items():
            if name in now.can:
                choices[label] = partial(self._take_step, name, request)
        await pick(self.shell, f"Tournament {self._id}", choices)

    async def _drop(self) -> None:
        names = [each.name for each in self._now.players if not each.withdrawn]
        if name := await self.shell.show(Picker("Take out", names)):
            text = f"{phrase('tournament.ask.drop', name=name)} Go ahead?"
            if await confirm(self.shell, f"Tournament {self._id}", text):
                await self.attempt(self.connection.withdraw(self._id, name=name))

    def _lines(self, width: int) -> list[Line]:
        now = self._now
        if self._tab == RULES:
            return [line for rule in now.rules for line in [*wrap(rule, min(width, 76)), ""]]
        return (bracket_lines if now.ties else table_lines)(now, self.connection.name, width)

    def _game_rows(self) -> list[Row]:
        page = self._later or self._now
        rows = [Row("The latest games…", partial(self._page, 0), "<")] * bool(self._later)
        rows += [self._game_row(number, pairing) for number, pairing in enumerate(page.pairings)]
        if page.next:
            rows.append(Row("More games…", partial(self._page, page.next), ">"))
        return rows or [Row("   There are none yet.")]

    def _game_row(self, number: int, pairing: Pairing) -> Row:
        joint = ", " if self._now.rounds else " vs "
        line = [
            (theme.DIM, column(pairing.stage, 15)),
            ("", column(joint.join(shorten_name(n, 15) for n in pairing.players), 36)),
            (theme.GOOD if pairing.room else theme.DIM, pairing.outcome),
        ]
        if pairing.room:
            return Row(line, partial(self._go_and_watch, pairing.room), pairing.room, "watch")
        if pairing.result:
            return Row(line, partial(show_replay, self, pairing.result), pairing.result, "replay")
        return Row(line, lambda: None, (number,), does="")

    async def _go_and_watch(self, code: str) -> None:
        if await self.attempt(self.connection.join(code, watch=True)):
            if self._watch is None:
                raise Seated
            await self._watch()

    async def _page(self, after: int) -> None:
        page = await self.attempt(self.connection.tournament(self._id, after))
        self._later = page if after else None
        self._menu.select(None)

    def _turn_to(self, tab: int) -> None:
        self._tab, self._scroll = tab % 3, 0

    def _move(self, lines: int) -> None:
        self._scroll += lines

    async def _take_step(self, step: str, request: Callable[[int], Awaitable[object]]) -> None:
        warning = tournaments.warning(self._now, step)
        if not warning or await confirm(self.shell, f"Tournament {self._id}", warning):
            await self.attempt(request(self._id))

    async def _change_ais(self) -> None:
        def change(
            request: Callable[..., Awaitable[object]], ai: str
        ) -> Callable[[], Awaitable[object]]:
            return lambda: self.attempt(request(self._id, ai=ai))

        levels = self.games.offered[self._now.game].levels
        entered = [each.ai for each in self._now.players if each.ai]
        choices = {f"Add: {ai_name(ai)}": change(self.connection.enter, ai) for ai in levels}
        choices |= {
            f"Take out: {ai_name(ai)}": change(self.connection.withdraw, ai) for ai in entered
        }
        await pick(self.shell, "AI entrants", choices)

    async def _export(self) -> None:
        if lines := await self.attempt(tournaments.fetch_csv(self.visit, self._id)):
            await self.hand_over(f"tournament-{self._id}", "csv", lines)


async def show_tournament(origin: VisitScreen[Any], id: int, watch: Watch | None = None) -> None:
    if await origin.attempt(origin.connection.tournament(id)):
        await origin.shell.show(TournamentScreen(origin.shell, origin.visit, id, watch))
