"""One page on how far the player has come."""

from parlour_client.screens.listings import GAME_WIDTH, column
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.chart import draw_charts
from parlour_client.ui.keys import Key
from parlour_protocol import replies, requests


class LearningScreen(VisitScreen[None]):
    _learning = replies.Learning({}, [], {})

    async def opening(self) -> None:
        if found := await self.attempt(self.connection.ask(requests.Learning(), replies.Learning)):
            self._learning = found

    def title(self) -> Line:
        return "Your progress"

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(min(canvas.width - 2, 110), canvas.height - 2)
        ladders: list[Line] = [
            [(theme.BOLD, column(self.games.title_of(game), GAME_WIDTH)), ("", rungs)]
            for game, rungs in self._learning.ladders.items()
        ]
        y = page.lines(0, 0, [*ladders, "", *self._learning.lines])
        draw_charts(page.part(0, y + 1), self._learning.plots)

    def keys(self) -> list[Key]:
        return self.back_keys()
