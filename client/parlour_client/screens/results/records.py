"""Two lists: a player's finished games, and a server's standings."""

from functools import partial

from parlour_client.screens.listings import GAME_WIDTH, column
from parlour_client.screens.results.replay import show_replay
from parlour_client.screens.study.menu import StudyScreen
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, Span, width_of
from parlour_client.ui.dialogs import pick
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, key
from parlour_client.ui.menu import Menu, Row, draw_tabs
from parlour_client.ui.shell import Shell
from parlour_client.visit import files, results
from parlour_client.visit.visit import Visit
from parlour_protocol import replies
from parlour_protocol.phrases import phrase

_ENDINGS = {1: theme.GOOD, -1: theme.BAD, 0: theme.DIM}
_FIGURES = {"board": "Rating", "table": "Best sitting"}


class HistoryScreen(VisitScreen[None]):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, visit)
        self._played: dict[object, replies.Played] = {}
        self._next: int | None = None
        self._menu = Menu(self._rows)
        self._width = 70

    async def opening(self) -> None:
        if page := await self.attempt(self.connection.history(self._next)):
            self._played |= {game.id: game for game in page.games}
            self._next = page.next
            self._menu.select(page.games[0].id if page.games else None)

    def title(self) -> Line:
        return "Your finished games"

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(min(canvas.width - 2, 110), canvas.height - 2)
        self._width = page.width - 5
        self._menu.draw(page)

    def keys(self) -> list[Key]:
        keys, row = self._menu.keys(), self._menu.selected()
        game = self._played.get(row and row.id)
        about = self.games.playable.get(game.game) if game else None
        if game and about and (about.reviews or "costs" in about.study):
            keys.append(key("v", "review", partial(show_replay, self, game.id, True)))
        if game:
            keys.append(key("e", "export", partial(self._choose_export, game.id)))
        keys.append(key("u", "study", lambda: self.shell.show(StudyScreen(self.shell, self.visit))))
        return [*keys, key(("q", "escape"), "back", partial(self.finish, None))]

    def _rows(self) -> list[Row]:
        rows = [
            Row(self._line(game), partial(show_replay, self, game.id), game.id, "replay")
            for game in self._played.values()
        ]
        if self._next:
            rows.append(Row("Earlier games…", self.opening, "more"))
        return rows or [Row(phrase("history.none"))]

    async def _choose_export(self, id: int) -> None:
        names = {"text": "notation", "csv": "CSV", "json": "JSON"}
        choices = {
            f"{which}, as {names[format]}": partial(self._export, format, chosen)
            for which, chosen in (("This game", id), ("All my games", None))
            for format in files.FORMATS
        }
        await pick(self.shell, "Export", choices)

    async def _export(self, format: files.Format, id: int | None) -> None:
        async def export() -> None:
            if not (lines := await files.fetch_export(self.connection, format, id)):
                self.complain("Only a game on one of the boards has a notation.")
            elif self.visit.has_files:
                path = files.save(f"parlour-{id or 'games'}", format, lines)
                self.notice = theme.GOOD, f"Saved as {path}"
            else:
                shown.extend(lines)

        shown: list[str] = []
        await self.attempt(export())
        if shown:
            await self.shell.show(Help("To copy, hold Shift and select", shown, spaced=False))

    def _line(self, game: replies.Played) -> list[Span]:
        ending, company = (
            game.ending,
            self.games.players_of(game.game, game.seats),
        )
        return [
            (theme.DIM, column(results.when(game), 14)),
            ("", column(self.games.title_of(game.game), GAME_WIDTH)),
            ("", column(company, max(4, self._width - GAME_WIDTH - 14 - width_of(ending)))),
            (_ENDINGS.get(game.gain, ""), ending),
        ]


class StandingsScreen(VisitScreen[None]):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, visit)
        self._tabs = list(self.games.offered.values())
        self._at = 0
        self._players: list[replies.Standing] = []
        self._next: int | None = None
        self._menu = Menu(self._rows)

    async def opening(self) -> None:
        await self._show(0)

    def title(self) -> Line:
        return "Standings"

    def needs(self) -> tuple[int, int]:
        return 76, 20

    def draw(self, canvas: Canvas) -> None:
        page, kind = canvas.middle(76, canvas.height - 2), self._tabs[self._at].kind
        draw_tabs(page, [about.title for about in self._tabs], self._at, self._show)
        heads = "", "Player", "Won", "Lost", "Drawn" * (kind == "board"), _FIGURES.get(kind, "")
        page.put(3, 2, _columns(*heads), theme.DIM)
        self._menu.draw(page.part(0, 3))

    def keys(self) -> list[Key]:
        steps = {"left": -1, "h": -1, "right": 1, "l": 1, "tab": 1}
        turns: dict[str, Action] = {
            n: partial(self._show, self._at + by) for n, by in steps.items()
        }
        back = key(("q", "escape"), "back", partial(self.finish, None))
        return [Key("←→", "game", turns), *self._menu.keys(), back]

    def _rows(self) -> list[Row]:
        rows, board = [], self._tabs[self._at].kind == "board"
        for place, row in enumerate(self._players, 1):
            counts = str(row.wins), str(row.losses), str(row.draws) * board
            line = _columns(f"{place}.", row.name, *counts, results.figure(row))
            style = theme.ACCENT if row.name == self.connection.name else ""
            rows.append(Row([(style, line)], lambda: None, place, does=""))
        if self._next:
            rows.append(Row("More players…", self._fetch, "more", "show more"))
        return rows or [Row(f"   {phrase('standings.none')}")]

    async def _show(self, tab: int) -> None:
        self._at, self._players, self._next = tab % len(self._tabs), [], None
        await self._fetch()

    async def _fetch(self) -> None:
        request = self.connection.standings(self._tabs[self._at].name, self._next or 0)
        if page := await self.attempt(request):
            self._menu.select(len(self._players) + 1)
            self._players, self._next = self._players + page.players, page.next


def _columns(place: str, name: str, won: str, lost: str, drawn: str, figure: str) -> str:
    return f"{place:>4} {column(name, 24)}{won:>8}{lost:>8}{drawn:>8}{figure:>15}"
