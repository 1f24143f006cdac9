"""A table's chart, and its drill."""

from functools import partial

from parlour_client.games.words import Move
from parlour_client.screens.study.practice_board import PracticeBoard
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, Span, wrap
from parlour_client.ui.keys import Key, key
from parlour_client.ui.screen import Screen
from parlour_client.ui.shell import Shell
from parlour_client.visit.training import Drilling
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Chart

_STYLES = {"S": theme.GOLD, "D": theme.GOOD, "P": theme.ACCENT, "R": theme.BAD}
ROWS_IN_A_COLUMN, COLUMN = 17, 38


class ChartScreen(Screen[None]):
    def __init__(self, title: str, chart: Chart) -> None:
        super().__init__()
        self._title, self._chart = title, chart

    def title(self) -> Line:
        return f"{self._title} · the chart"

    def needs(self) -> tuple[int, int]:
        return 79, 23

    def draw(self, canvas: Canvas) -> None:
        chart, rows = self._chart, list(self._chart.rows.items())
        page = canvas.middle(
            2 * COLUMN + 1 if len(rows) > ROWS_IN_A_COLUMN else 60, ROWS_IN_A_COLUMN + 4
        )
        for start in range(0, len(rows), ROWS_IN_A_COLUMN):
            part = page.part(start // ROWS_IN_A_COLUMN * (COLUMN + 1), 0)
            part.put(
                0,
                0,
                "Dealer" + "".join(f"{column:>3}" for column in chart.columns).rjust(31),
                theme.DIM,
            )
            for y, (name, plays) in enumerate(rows[start : start + ROWS_IN_A_COLUMN], 1):
                part.put(7, y, [(_STYLES.get(play[0], ""), f"{play:>3}") for play in plays])
                part.put(0, y, _short(name))  # Last, since a long one reaches into the first gap.
        page.lines(0, ROWS_IN_A_COLUMN + 2, wrap(chart.caption, page.width), theme.DIM)

    def keys(self) -> list[Key]:
        return [key(("q", "escape", "enter"), "back", partial(self.finish, None))]


def _short(name: str) -> str:
    return (
        name.replace(" or more", "+").replace(" or less", "-").replace(" of", "").removesuffix("s")
    )


class DrillScreen(PracticeBoard[None]):
    def __init__(self, shell: Shell, visit: Visit, drilling: Drilling) -> None:
        super().__init__(shell, visit)
        self._drilling = drilling
        self.present(drilling.words, drilling.scene)

    def title(self) -> Line:
        drilling = self._drilling
        return f"{self.games.title_of(drilling.words.about.name, drilling.options)} · drill"

    def corner(self) -> Line:
        return self._drilling.score()

    def heading(self) -> str:
        return phrase("drill.ask")

    def paragraphs(self) -> list[Span]:
        now = self._drilling.now
        if now.remark is None:
            return [("", phrase("drill.first"))]
        return [(theme.DIM, "The last hand:"), (theme.GOOD if now.right else theme.BAD, now.remark)]

    def own_keys(self) -> list[Key]:
        return []

    async def move(self, move: Move) -> bool:
        if done := await self.attempt(self._drilling.answer(move["action"])):
            self.present(done.words, done.scene)
        return bool(done)
