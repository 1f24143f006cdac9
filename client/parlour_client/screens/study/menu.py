"""The one way in to all that is for getting better, so that no other screen need mention it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlour_client.screens.study.analysis import show_analysis
from parlour_client.screens.study.learning import LearningScreen
from parlour_client.screens.study.lessons import show_lesson
from parlour_client.screens.study.puzzles import PuzzleScreen
from parlour_client.screens.study.training import ChartScreen, DrillScreen
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.keys import Key, key
from parlour_client.ui.menu import Menu, Row, heading
from parlour_client.ui.shell import Shell
from parlour_client.visit.study import Puzzling, Study
from parlour_client.visit.training import Drilling, fetch_chart
from parlour_client.visit.visit import Visit


class StudyScreen(VisitScreen[None]):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, visit)
        self._menu = Menu(self._rows)

    def title(self) -> Line:
        return "Study"

    def draw(self, canvas: Canvas) -> None:
        self._menu.draw(canvas.middle(50, min(len(self._rows()), canvas.height - 1)))

    def keys(self) -> list[Key]:
        games = [name for name, about in self.games.playable.items() if "puzzle" in about.study]
        daily = [
            key("d", "today's puzzle", partial(self._puzzle, g, {}, True), 4) for g in games[:1]
        ]
        learning = key(
            "p", "progress", lambda: self.shell.show(LearningScreen(self.shell, self.visit)), 4
        )
        return [*self._menu.keys(), *daily, learning, *self.back_keys()]

    def _rows(self) -> list[Row]:
        kinds: list[tuple[str, str, Callable[[str, dict[str, Any]], Awaitable[None]]]] = [
            ("Puzzles", "puzzle", self._puzzle),
            ("Analysis board", "analyse", self._analyse),
            ("Strategy chart", "drill", self._chart),
            ("Drill", "drill", self._drill),
        ]
        rows = [heading("Lessons")]
        for game, about in self.games.playable.items():
            if about.lesson:
                rows.append(Row(about.title, partial(show_lesson, self, game), game, "open"))
        for title, kind, show in kinds:
            rows.append(heading(title))
            for game, options in self.games.variants():
                if kind in self.games.playable[game].study and not (options and kind == "puzzle"):
                    text = self.games.title_of(game, options)
                    rows.append(Row(text, partial(show, game, options), (title, text), "open"))
        return rows

    async def _analyse(self, game: str, options: dict[str, Any]) -> None:
        await show_analysis(self, Study(self.visit, game).open("", options))

    async def _puzzle(self, game: str, _: dict[str, Any], daily: bool = False) -> None:
        if puzzling := await self.attempt(Puzzling(self.visit, game).open(daily=daily)):
            await self.shell.show(PuzzleScreen(self.shell, self.visit, puzzling))

    async def _chart(self, game: str, options: dict[str, Any]) -> None:
        if chart := await self.attempt(fetch_chart(self.visit, game, options)):
            await self.shell.show(ChartScreen(self.games.title_of(game, options), chart))

    async def _drill(self, game: str, options: dict[str, Any]) -> None:
        if drilling := await self.attempt(Drilling(self.visit, game, options).answer()):
            await self.shell.show(DrillScreen(self.shell, self.visit, drilling))
