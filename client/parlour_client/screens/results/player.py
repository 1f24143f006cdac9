"""One player's page: their record, their titles, and their ratings over time."""

from functools import partial
from typing import Any

from parlour_client.screens.listings import GAME_WIDTH, column
from parlour_client.screens.rooms.new_game import ChallengeForm, fill_in
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, wrap
from parlour_client.ui.chart import draw_charts
from parlour_client.ui.keys import Key, key
from parlour_client.ui.shell import Shell
from parlour_client.visit import standings
from parlour_client.visit.visit import Visit
from parlour_protocol.replies import Player

ROWS_OF_TITLES = 3


async def show_player(origin: VisitScreen[Any], name: str) -> None:
    if player := await origin.attempt(origin.connection.player(name)):
        await origin.shell.show(PlayerScreen(origin.shell, origin.visit, player))


class PlayerScreen(VisitScreen[None]):
    def __init__(self, shell: Shell, visit: Visit, player: Player) -> None:
        super().__init__(shell, visit)
        self._player = player

    def title(self) -> Line:
        return self._player.name

    def draw(self, canvas: Canvas) -> None:
        player, page = self._player, canvas.middle(min(canvas.width - 2, 96), canvas.height - 2)
        lines: list[Line] = [
            [
                (theme.BOLD, column(self.games.title_of(game), GAME_WIDTH)),
                ("", standings.in_words(r)),
            ]
            for game, r in player.records.items()
        ]
        y = page.lines(
            0, 0, [*(lines or ["No game of theirs has counted yet."]), player.against_you]
        )
        titles = wrap("  ".join(f"★ {title}" for title in player.titles), page.width)
        y = page.lines(0, y, titles[:ROWS_OF_TITLES], theme.GOLD)
        plots = {self.games.title_of(game): values for game, values in player.ratings.items()}
        draw_charts(page.part(0, y + 1), plots)

    def keys(self) -> list[Key]:
        name = self._player.name
        if name == self.connection.name or not self.visit.has_others:
            return self.back_keys()
        form = ChallengeForm(self.games.playable, name, is_here=False)
        return [
            key("c", "challenge", partial(fill_in, self.shell, self.visit, form)),
            *self.back_keys(),
        ]
