"""What the analysis board, a puzzle and a drill share: a game's pane, with words beside it."""

from abc import abstractmethod
from typing import Any

from parlour_client.games.pane import Pane, pane_type
from parlour_client.games.scene import Scene
from parlour_client.games.words import Move, Words
from parlour_client.screens.rooms.layout import BoardScreen, main_part
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Span, wrap
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, key
from parlour_client.ui.screen import Result


class PracticeBoard(BoardScreen[Result]):
    guards_words = True
    pane: Pane[Any]

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def paragraphs(self) -> list[Span]: ...

    @abstractmethod
    def own_keys(self) -> list[Key]: ...

    @abstractmethod
    async def move(self, move: Move) -> bool: ...

    def present(self, words: Words[Any], scene: Scene[Any]) -> None:
        self.pane = pane_type(scene)(words, scene, self)
        self.pane.update(scene)

    def needs(self) -> tuple[int, int]:
        return self.pane.needs

    def draw(self, canvas: Canvas) -> None:
        main = main_part(body := canvas.part(0, 0, None, canvas.height - 1))
        main.centre(0, f" {self.heading()} ", theme.SELECTED)
        self.pane.draw(main.part(0, 1))
        body.lines(main.width, 0, ["│"] * body.height, theme.DIM)
        side, y = body.part(main.width + 2, 0), 0
        for style, text in self.paragraphs():
            y = side.lines(0, y, wrap(text, side.width - 1), style) + 1

    def keys(self) -> list[Key]:
        def show_help() -> Any:
            return self.shell.show(
                Help(self.pane.scene.about.title, self.pane.scene.rules(), self.keys())
            )

        playing = self.pane.keys() if self.pane.scene.my_turn else []
        return [
            *self.own_keys(),
            *playing,
            key("?", "help", show_help, 5),
            key("q", "back", self.leave, 5),
        ]
