"""Solving puzzles, one after another."""

from functools import partial

from parlour_client.games.words import Move
from parlour_client.screens.study.practice_board import PracticeBoard
from parlour_client.ui import theme
from parlour_client.ui.canvas import Line, Span
from parlour_client.ui.dialogs import Prompt
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_client.ui.shell import Shell
from parlour_client.visit.study import Puzzling
from parlour_client.visit.visit import Visit
from parlour_protocol.numbers import read_whole


class PuzzleScreen(PracticeBoard[None]):
    def __init__(self, shell: Shell, visit: Visit, puzzling: Puzzling) -> None:
        super().__init__(shell, visit)
        self._puzzling = puzzling
        self.present(puzzling.words, puzzling.scene)

    def title(self) -> Line:
        return self._puzzling.title()

    def corner(self) -> Line:
        return self._puzzling.progress()

    def heading(self) -> str:
        return self._puzzling.now.task

    def paragraphs(self) -> list[Span]:
        style = theme.BAD if self._puzzling.now.status == "wrong" else theme.GOOD
        return [(style, self._puzzling.remark()), ("", self._puzzling.now.company)]

    def own_keys(self) -> list[Key]:
        now = self._puzzling.now
        keys = [
            key("g", "go to", self._ask_which, 1),
            key("r", "again", partial(self._open, now.id), 1),
        ]
        if now.status == "solved":
            return [key(("enter", "n"), "next", partial(self._open, now.next), 4), *keys]
        return [
            key("i", "hint", lambda: self.pane.suggest(now.hint)),
            key("n", "skip", partial(self._open, now.next)),
            *keys,
        ]

    async def move(self, move: Move) -> bool:
        if remark := await self.attempt(self._puzzling.play(move)):
            self.present(self._puzzling.words, self._puzzling.scene)
        return bool(remark)

    async def _open(self, id: int) -> None:
        if await self.attempt(self._puzzling.open(max(1, id))):
            self.present(self._puzzling.words, self._puzzling.scene)

    async def _ask_which(self) -> None:
        text = f"From 1 to {self._puzzling.now.total}. The later ones are deeper."
        if id := await self.shell.show(Prompt("Which puzzle?", text, Field(longest=9), read_whole)):
            await self._open(id)
