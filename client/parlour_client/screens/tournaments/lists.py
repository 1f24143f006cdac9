"""A server's tournaments."""

import time
from functools import partial

from parlour_client.screens.listings import tournament_row
from parlour_client.screens.rooms.new_game import TournamentForm, fill_in
from parlour_client.screens.rooms.screen import be_in_room
from parlour_client.screens.tournaments.screen import show_tournament
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.keys import Key, instant, key
from parlour_client.ui.menu import Menu, Row
from parlour_client.ui.shell import Shell
from parlour_client.visit.visit import Visit
from parlour_protocol import replies

ABOUT = "Anyone can organise one. Open one to enter it, to watch its games, or to see who won."


class TournamentsScreen(VisitScreen[None]):
    guards_words = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, visit)
        self._page = replies.Tournaments([])
        self._menu = Menu(self._rows)
        self._width = 70

    async def opening(self, after: int | None = None) -> None:
        self._page = await self.attempt(self.connection.tournaments(after)) or self._page

    def title(self) -> Line:
        return "Tournaments"

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(min(canvas.width - 2, 110), canvas.height - 2)
        self._width = page.width - 5
        self._menu.draw(page)

    def keys(self) -> list[Key]:
        new = instant(key("n", "new tournament", self._organise, 3))
        return [*self._menu.keys(), new, *self.back_keys(ABOUT)]

    def _rows(self) -> list[Row]:
        rows = [Row([(theme.ACCENT, "Organise a tournament…")], self._organise, "new"), Row("")]
        for each in self._page.tournaments:
            day = theme.DIM, time.strftime("%d %b  ", time.localtime(each.date))
            line = [day, *tournament_row(self.games, each, self._width - 8)]
            rows.append(Row(line, partial(self._open, each.id), each.id, "open"))
        if self._page.next:
            rows.append(Row("Earlier ones…", partial(self.opening, self._page.next), "more"))
        return rows

    async def _organise(self) -> None:
        made = await fill_in(self.shell, self.visit, TournamentForm(self.games.playable))
        if isinstance(made, replies.Tournament):
            await self._open(made.id)

    async def _open(self, id: int) -> None:
        await show_tournament(self, id, partial(be_in_room, self.shell, self.visit))
        await self.opening()
