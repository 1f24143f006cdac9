from functools import partial
from typing import Any

from msgspec.structs import asdict

from parlour_client.games.nine_places import NinePlacesPane, digit_of, place_name
from parlour_client.games.scene import Scene
from parlour_client.ui import theme
from parlour_client.ui.art import draw_grid, draw_mark, draw_strike
from parlour_client.ui.canvas import HEAVY, Canvas
from parlour_client.ui.keys import Key, digits, key
from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import ANYWHERE, DRAWN, Move, View


class UltimatePane(NinePlacesPane[View]):
    _cursor = Move(5, 5)
    _picked: int | None = None  # The first digit of a free move.

    def update(self, scene: Scene[View]) -> None:
        if scene.view.last != self.view.last:
            self._picked = None
        super().update(scene)
        if self.view.open and self._sends(self._cursor) == EMPTY:
            self._rest_in(min(self.view.open, key=lambda board: board != self._cursor.board))

    def suggest(self, move: dict[str, Any]) -> None:
        super().suggest(move)
        self._cursor, self._picked = Move(**move), None

    def digit_keys(self) -> list[Key]:
        keys = [digits("board" if self._board() is None else "cell", self._digit)]
        if self._picked:
            keys.append(key(("escape", "backspace"), "other board", self._unpick, 3))
        return keys

    async def play_at_cursor(self) -> None:
        await self._play(self._cursor)

    def draw(self, canvas: Canvas) -> None:
        large = canvas.height >= 36 and canvas.width >= 83
        width, height = (7, 3) if large else (3, 1)
        top = canvas.middle(canvas.width, min(canvas.height, 9 * height + 9))
        areas = draw_grid(
            top.part(0, 0, None, top.height - 1), 3 * width + 6, 3 * height + 2, "", True
        )
        target = self._sends(self._cursor) if self.scene.my_turn else EMPTY
        for board, area in enumerate(areas, 1):
            mark = self.view.big[board - 1]
            if mark in MARKS:
                self._draw_won(area, board, mark)
            else:
                self._draw_board(area, board, width, height)
            if mark == DRAWN:
                draw_strike(area, theme.BOLD)
            elif mark == EMPTY and target in (str(board), ANYWHERE):
                area.put(0, area.height // 2, "▸", self._their_colour())
                area.right(area.height // 2, "◂", self._their_colour())
        if target != EMPTY:
            where = "any open board" if target == ANYWHERE else f"the {place_name(int(target))}"
            them = MARKS[1 - self.scene.state.to_act[0]]
            top.centre(
                top.height - 1, f"▸ This cell sends {them} to {where} ◂", self._their_colour()
            )

    def _draw_won(self, area: Canvas, board: int, mark: str) -> None:
        style = theme.SIDES[MARKS.index(mark)] + (" reverse" if board in self.view.line else "")
        area.fill(style)
        draw_mark(area, mark, style)

    def _draw_board(self, area: Canvas, board: int, width: int, height: int) -> None:
        lit = board in self.view.open and self._picked in (None, board)
        if lit and self.scene.my_turn and self._board() is None:
            area.put(0, 0, str(digit_of(self.scene, board)), f"{theme.ACCENT} reverse")
        cells = draw_grid(area, width, height, theme.ACCENT if lit else theme.DIM, False)
        for cell, spot in enumerate(cells, 1):
            self._draw_cell(spot, Move(board, cell), lit)

    def _draw_cell(self, spot: Canvas, move: Move, lit: bool) -> None:
        mark, middle = self.view.boards[move.board - 1][move.cell - 1], spot.height // 2
        if mark != EMPTY:
            drawn = self.view.big[move.board - 1] == DRAWN
            style = theme.DIM if drawn else f"{theme.SIDES[MARKS.index(mark)]} bold"
            style += " reverse" if move == self.view.last else ""
            spot.fill(style)
            if spot.height > 1:
                draw_mark(spot, mark, style)
            else:
                spot.centre(0, mark, style)
        elif lit:
            numbered = self.scene.my_turn and self._board() is not None
            spot.centre(middle, str(digit_of(self.scene, move.cell)) if numbered else "·")
        self.draw_marks(spot, asdict(move))
        if self.scene.my_turn:
            spot.on_click(partial(self._play, move))
            if move == self._cursor and spot.height > 1:
                spot.frame(theme.ACCENT, HEAVY)
            elif move == self._cursor:
                spot.put(0, 0, "[", theme.BOLD)
                spot.right(0, "]", theme.BOLD)

    def _their_colour(self) -> str:
        return f"{theme.SIDES[1 - self.scene.state.to_act[0]]} bold"

    def _board(self) -> int | None:
        """The board in which a digit picks a cell."""
        return self.view.open[0] if len(self.view.open) == 1 else self._picked

    def _sends(self, move: Move) -> str:
        if move.board not in self.view.open:
            return EMPTY
        return self.view.sends[self.view.open.index(move.board)][move.cell - 1]

    def _rest_in(self, board: int) -> None:
        grid = self.view.boards[board - 1]
        self._cursor = Move(board, 5 if grid[4] == EMPTY else grid.index(EMPTY) + 1)

    async def _digit(self, digit: int) -> None:
        place = digit_of(self.scene, digit)
        if board := self._board():
            await self._play(Move(board, place))
        elif place in self.view.open:
            self._picked = place
            self._rest_in(place)
        else:
            self.controls.complain("That board is closed. Choose an open one.")

    def _unpick(self) -> None:
        self._picked = None

    def move_cursor(self, dx: int, dy: int) -> None:
        """Step over the whole 9x9, to the next cell of a board that is not forbidden."""
        self._picked = None
        board_row, board_column = divmod(self._cursor.board - 1, 3)
        row, column = divmod(self._cursor.cell - 1, 3)
        x, y = 3 * board_column + column, 3 * board_row + row
        for _ in range(9):
            x, y = (x + dx) % 9, (y + dy) % 9
            self._cursor = Move(y // 3 * 3 + x // 3 + 1, y % 3 * 3 + x % 3 + 1)
            # With a free choice it may cross closed boards, or some could not be reached.
            if self._cursor.board in self.view.open or len(self.view.open) > 1:
                return

    async def _play(self, move: Move) -> None:
        await self.controls.move(asdict(move))


PANE = UltimatePane
