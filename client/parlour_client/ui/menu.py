"""A list to choose from, which scrolls and keeps its place while its rows change."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, spans, width_of
from parlour_client.ui.keys import Key, key


@dataclass(frozen=True)
class Row:
    text: Line
    action: Action | None = None  # A row without one cannot be chosen.
    id: Hashable = None
    does: str = "choose"


def heading(text: str) -> Row:
    return Row([(theme.DIM, text)])


def draw_tabs(canvas: Canvas, titles: list[str], at: int, choose: Callable[[int], Any]) -> None:
    """On the first row. Where they do not all fit, they slide to keep the chosen one in sight."""
    widths = [width_of(title) + 2 for title in titles]
    first = next(
        index
        for index in range(at + 1)
        if sum(widths[index : at + 1]) <= canvas.width - 2 or index == at
    )
    x = canvas.put(0, 0, "‹" if first else " ", theme.ACCENT)
    for index, title in enumerate(titles[first:], first):
        if x + widths[index] >= canvas.width and index > at:
            canvas.put(x, 0, "›", theme.ACCENT)
            break
        canvas.part(x, 0, widths[index], 1).on_click(partial(choose, index))
        x = canvas.put(x, 0, f" {title} ", f"{theme.ACCENT} reverse" if index == at else "")


class Menu:
    def __init__(self, rows: Callable[[], list[Row]], first: Hashable = None) -> None:
        self._rows = rows
        self._chosen = first
        self._place = 0  # Where the cursor goes if its row disappears.
        self._scroll = 0
        self.has_moved = False

    def selected(self) -> Row | None:
        choices = [row for row in self._rows() if row.action]
        ids = [row.id for row in choices]
        if self._chosen in ids:
            self._place = ids.index(self._chosen)
        if not choices:
            return None
        row = choices[min(self._place, len(choices) - 1)]
        self._chosen = row.id
        return row

    def select(self, id: Hashable) -> None:
        self._chosen, self._place = id, 0

    def keys(self) -> list[Key]:
        row = self.selected()
        if row is None or row.action is None:
            return []
        steps = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -10, "pagedown": 10}
        moves = {name: partial(self._move, step) for name, step in steps.items()}
        choose = [key("enter", row.does, row.action, 3)] * bool(row.does)
        return [Key("↑↓", "move", moves, 1, instant=True), *choose]

    def draw(self, canvas: Canvas) -> None:
        rows, selected = self._rows(), self.selected()
        at = next(
            (i for i, r in enumerate(rows) if r.action and selected and r.id == selected.id), 0
        )
        self._scroll = min(max(self._scroll, at + 2 - canvas.height), at - 2)
        self._scroll = max(0, min(self._scroll, len(rows) - canvas.height))
        for y, row in enumerate(rows[self._scroll : self._scroll + canvas.height]):
            line = canvas.part(0, y, canvas.width - 2, 1)
            if row.action is None:
                line.put(0, 0, row.text)
                continue
            line.on_click(partial(self._click, row))
            if y + self._scroll == at:
                line.fill(theme.SELECTED)
                line.put(0, 0, " › " + "".join(t for _, t in spans(row.text)), theme.SELECTED)
            else:
                line.put(3, 0, row.text)
        if self._scroll:
            canvas.right(0, "↑", theme.ACCENT)
        if self._scroll + canvas.height < len(rows):
            canvas.right(canvas.height - 1, "↓", theme.ACCENT)

    def _move(self, step: int) -> None:
        self.has_moved = True
        ids = [row.id for row in self._rows() if row.action]
        self._chosen = ids[max(0, min(self._place + step, len(ids) - 1))]

    async def _click(self, row: Row) -> None:
        self._chosen = row.id
        if row.action and (outcome := row.action()):
            await outcome
