from functools import partial

from parlour_client.games.nine_places import NinePlacesPane, digit_of
from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_client.ui import theme
from parlour_client.ui.art import draw_corners, draw_grid, draw_mark
from parlour_client.ui.canvas import HEAVY, Canvas
from parlour_client.ui.keys import Key, digits
from parlour_protocol.games.tictactoe import EMPTY, MARKS, View


class TicTacToePane(NinePlacesPane[View]):
    needs = 64, 21
    _cursor = 5

    def draw(self, canvas: Canvas) -> None:
        height = min((canvas.height - 2) // 3, (canvas.width - 2) // 6, 13)
        height -= 1 - height % 2  # Odd, so that a number has a middle to stand in.
        width = min(2 * height + 4, (canvas.width - 2) // 3)
        for cell, area in enumerate(draw_grid(canvas, width, height, theme.DIM, True), 1):
            self._draw_cell(area, cell)

    def digit_keys(self) -> list[Key]:
        return [digits("play", lambda digit: self._play(digit_of(self.scene, digit)))]

    async def play_at_cursor(self) -> None:
        await self._play(self._cursor)

    def _draw_cell(self, area: Canvas, cell: int) -> None:
        mark, view = self.view.board[cell - 1], self.view
        if mark == EMPTY:
            style = theme.BOLD if self.scene.my_turn else theme.DIM
            area.centre(area.height // 2, str(digit_of(self.scene, cell)), style)
        else:
            style = theme.SIDES[MARKS.index(mark)] + (" reverse" if cell in view.line else "")
            area.fill(style)
            draw_mark(area, mark, style)
            if cell == view.last and not view.line:
                draw_corners(area, style)
        self.draw_marks(area, {"cell": cell})
        if self.scene.my_turn:
            area.on_click(partial(self._play, cell))
            if cell == self._cursor:
                (area.middle(7, 3) if mark == EMPTY else area).frame(theme.ACCENT, HEAVY)

    def update(self, scene: Scene[View]) -> None:
        super().update(scene)
        # Rest the cursor where Enter can play.
        if self.view.board[self._cursor - 1] != EMPTY:
            self._cursor = self.view.board.find(EMPTY) + 1 or self._cursor

    def suggest(self, move: Move) -> None:
        super().suggest(move)
        self._cursor = move["cell"]

    def move_cursor(self, dx: int, dy: int) -> None:
        row, column = divmod(self._cursor - 1, 3)
        self._cursor = 3 * ((row + dy) % 3) + (column + dx) % 3 + 1

    async def _play(self, cell: int) -> None:
        await self.controls.move({"cell": cell})


PANE = TicTacToePane
