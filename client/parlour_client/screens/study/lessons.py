"""A lesson, step by step."""

from typing import Any

from parlour_client.games.words import Move
from parlour_client.screens.study.practice_board import PracticeBoard
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Line, Span
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_client.ui.shell import Shell
from parlour_client.visit.lessons import InLesson
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase


async def show_lesson(origin: VisitScreen[Any], game: str) -> None:
    if lesson := await origin.attempt(InLesson(origin.visit, game).go_to(0)):
        await origin.shell.show(LessonScreen(origin.shell, origin.visit, lesson))


class LessonScreen(PracticeBoard[None]):
    def __init__(self, shell: Shell, visit: Visit, lesson: InLesson) -> None:
        super().__init__(shell, visit)
        self._lesson = lesson
        self.present(lesson.words, lesson.scene)

    def title(self) -> Line:
        return f"{self._lesson.words.about.title} · lesson"

    def heading(self) -> str:
        return f"Step {self._lesson.now.step + 1} of {self._lesson.now.steps}"

    def paragraphs(self) -> list[Span]:
        lesson, now = self._lesson, self._lesson.now
        if now.status == "solved":
            return [(theme.GOOD, now.text), ("", phrase("lesson.done") * lesson.is_last)]
        return [(theme.BOLD, lesson.task), (theme.BAD, now.text * (now.status == "wrong"))]

    def field(self) -> Field | None:
        return self.pane.field() if self.pane.scene.my_turn else None

    def own_keys(self) -> list[Key]:
        if self._lesson.now.status != "solved":
            return [key("i", "show me", self._show)]
        return [key("enter", "done" if self._lesson.is_last else "next", self._go_on, 4)]

    async def move(self, move: Move) -> bool:
        """Never true, so that a pane makes no second move of its own accord."""
        if await self.attempt(self._lesson.play(move)):
            self.present(self._lesson.words, self._lesson.scene)
        return False

    def _show(self) -> None:
        self.pane.suggest(hint := self._lesson.now.hint)
        self.notice = theme.GOOD, f"Try: {self._lesson.words.move_name(hint, self.pane.scene)}."

    async def _go_on(self) -> None:
        if self._lesson.is_last:
            self.finish(None)
        elif await self.attempt(self._lesson.go_to(self._lesson.now.step + 1)):
            self.present(self._lesson.words, self._lesson.scene)
