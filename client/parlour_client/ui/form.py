"""A few lines of choices and typed values, sent with Enter from any of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas
from parlour_client.ui.dialogs import box
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_client.ui.screen import Screen

T = TypeVar("T")

LABEL_WIDTH = 16


@dataclass
class Choice(Generic[T]):
    label: str
    options: Mapping[T, str]
    value: T

    def turn(self, step: int) -> None:
        values = list(self.options)
        self.value = values[(values.index(self.value) + step) % len(values)]


@dataclass
class Entry:
    label: str
    field: Field


FormLine = Choice[Any] | Entry


class Form(Screen[bool]):
    """Ends with True when sent. It can be shown again, with a complaint and nothing lost."""

    is_dialog = True
    dialog_width = 58

    def __init__(self, title: str, send: str, lines: Callable[[], list[FormLine]]) -> None:
        super().__init__()
        self._title, self._send, self._lines = title, send, lines
        self._at = 0

    def remark(self) -> str:
        """On the choices as they stand."""
        return ""

    def draw(self, canvas: Canvas) -> None:
        lines = self._lines()
        gap = 2 if 2 * len(lines) + 7 <= canvas.height else 1
        inside = box(canvas, self._title, 52, gap * len(lines) + 5 - gap)
        for index, line in enumerate(lines):
            row, here = inside.part(0, 1 + gap * index, None, 1), index == self._at
            row.on_click(partial(self._click, index))
            row.put(0, 0, f"{'›' if here else ' '} {line.label}", theme.ACCENT if here else "")
            if isinstance(line, Entry):
                line.field.draw(row.part(LABEL_WIDTH + 2, 0), here)
            else:
                text = (theme.SELECTED if here else theme.BOLD, f" {line.options[line.value]} ")
                row.put(LABEL_WIDTH, 0, [(theme.DIM, "‹"), text, (theme.DIM, "›")])
        inside.put(2, inside.height - 1, self.remark(), theme.DIM)
        button = inside.part(0, inside.height - 2, None, 1)
        button.put(2, 0, [(theme.ACCENT, "Enter"), ("", f" {self._send}")])
        button.on_click(partial(self.finish, True))

    def field(self) -> Field | None:
        line = self._lines()[self._at]
        return line.field if isinstance(line, Entry) else None

    def keys(self) -> list[Key]:
        steps = {"up": -1, "k": -1, "s-tab": -1, "down": 1, "j": 1, "tab": 1}
        keys = [Key("↑↓", "move", {name: partial(self._move, s) for name, s in steps.items()})]
        if isinstance(line := self._lines()[self._at], Choice):
            steps = {"left": -1, "h": -1, "right": 1, "l": 1, " ": 1}
            turns: dict[str, Action] = {name: partial(line.turn, s) for name, s in steps.items()}
            keys.append(Key("←→", "change", turns))
        return [
            *keys,
            key("enter", self._send, partial(self.finish, True)),
            key(("escape", "q"), "back", partial(self.finish, False)),
        ]

    def _move(self, step: int) -> None:
        self._at = (self._at + step) % len(self._lines())

    def _click(self, index: int) -> None:
        self._at = index
        if isinstance(line := self._lines()[index], Choice):
            line.turn(1)
