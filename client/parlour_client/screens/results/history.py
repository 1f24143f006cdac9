"""A player's finished games."""

from functools import partial

from parlour_client.screens.listings import GAME_WIDTH, column
from parlour_client.screens.results.replay import show_replay
from parlour_client.screens.study.menu import StudyScreen
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, Span, width_of
from parlour_client.ui.dialogs import pick
from parlour_client.ui.keys import Key, key
from parlour_client.ui.menu import Menu, Row
from parlour_client.ui.shell import Shell
from parlour_client.visit import files, results
from parlour_client.visit.visit import Visit
from parlour_protocol import replies
from parlour_protocol.phrases import phrase

_ENDINGS = {1: theme.GOOD, -1: theme.BAD, 0: theme.DIM}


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
        return [*keys, *self.back_keys()]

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
        if lines := await self.attempt(files.fetch_export(self.connection, format, id)):
            await self.hand_over(f"parlour-{id or 'games'}", format, lines)
        elif lines is not None:
            self.complain("Only a game on one of the boards has a notation.")

    def _line(self, game: replies.Played) -> list[Span]:
        ending, company = (
            game.ending,
            self.games.players_of(game.game, game.seats),
        )
        return [
            (theme.DIM, column(results.when(game), 14)),
            ("", column(self.games.title_of(game.game, game.options), GAME_WIDTH)),
            ("", column(company, max(4, self._width - GAME_WIDTH - 14 - width_of(ending)))),
            (_ENDINGS.get(game.gain, ""), ending),
        ]
