"""A server's standings: over all games or for one, in any period."""

from functools import partial

from msgspec.structs import replace

from parlour_client.screens.listings import column
from parlour_client.screens.results.player import show_player
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, wrap
from parlour_client.ui.dialogs import Picker, Prompt
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_client.ui.menu import Menu, Row, draw_tabs
from parlour_client.ui.shell import Shell
from parlour_client.visit import standings, tournaments
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.phrases import phrase

ABOUT = (
    "Tonight is the last twelve hours, and the week begins on Monday. A host starts and closes "
    "seasons. A rating is of all time, and changes only in games between two people."
)


class StandingsScreen(VisitScreen[None]):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, visit)
        self._tabs = [None, *self.games.offered]
        self._at = 0
        self._periods = standings.periods([])
        self._period = next(iter(self._periods))
        self._page = replies.Standings([])
        self._menu = Menu(self._rows)

    async def opening(self) -> None:
        self._periods = (
            await self.attempt(standings.fetch_periods(self.connection)) or self._periods
        )
        self._period = next(iter(self._periods))
        await self._show(0)

    def title(self) -> Line:
        return f"Standings · {self._period}"

    def needs(self) -> tuple[int, int]:
        return 76, 20

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(76, canvas.height - 1)
        titles = [self.games.title_of(game) if game else "All games" for game in self._tabs]
        draw_tabs(page, titles, self._at, self._show)
        won = [f"★ {c.name}: {tournaments.title(self.games, c)}" for c in self._page.champions[:2]]
        y = page.lines(1, 1, [*wrap(self._page.caption, 74), *won], theme.GOLD)
        if heads := list(standings.columns(self._page.players)):
            page.put(3, y + 1, _columns("", "Player", heads), theme.DIM)
        self._menu.draw(page.part(0, y + 2))

    def keys(self) -> list[Key]:
        steps = {"left": -1, "h": -1, "right": 1, "l": 1, "tab": 1}
        turns: dict[str, Action] = {
            n: partial(self._show, self._at + by) for n, by in steps.items()
        }
        return [
            Key("←→", "game", turns, 3),
            key("p", "period", self._choose_period, 4),
            *self._menu.keys(),
            key("f", "find a player", self._find),
            key("c", "save as CSV", self._export, 1),
            *self.back_keys(ABOUT),
        ]

    @property
    def _request(self) -> requests.Standings:
        return replace(self._periods[self._period], game=self._tabs[self._at])

    def _rows(self) -> list[Row]:
        rows, cells = [], standings.columns(self._page.players).values()
        for place, (row, *figures) in enumerate(zip(self._page.players, *cells, strict=True), 1):
            style = theme.ACCENT * (row.name == self.connection.name)
            line = [(style, _columns(f"{place}.", row.name, figures))]
            rows.append(Row(line, partial(show_player, self, row.name), place, "their page"))
        if self._page.next:
            rows.append(Row("More players…", self._fetch, "more", "show more"))
        return rows or [Row(f"   {phrase('standings.none')}")]

    async def _show(self, tab: int) -> None:
        self._at, self._page = tab % len(self._tabs), replies.Standings([])
        await self._fetch()

    async def _fetch(self) -> None:
        request, shown = replace(self._request, after=self._page.next or 0), self._page.players
        if page := await self.attempt(self.connection.ask(request, replies.Standings)):
            self._menu.select(len(shown) + 1)
            self._page = replace(page, players=shown + page.players)

    async def _choose_period(self) -> None:
        if chosen := await self.shell.show(Picker("Period", list(self._periods))):
            self._period = chosen
            await self._show(self._at)

    async def _find(self) -> None:
        prompt = Prompt("Find a player", "They need not be here.", Field(longest=40), str.strip)
        if name := await self.shell.show(prompt):
            await show_player(self, name)

    async def _export(self) -> None:
        if lines := await self.attempt(standings.fetch_csv(self.connection, self._request)):
            await self.hand_over("standings", "csv", lines)


def _columns(place: str, name: str, figures: list[str]) -> str:
    return f"{place:>4} {column(name, 24)}" + "".join(f"{figure:>8}" for figure in figures)
