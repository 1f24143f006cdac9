"""The help of any screen: a few paragraphs, and its table of keys."""

from collections.abc import Callable, Sequence
from functools import partial

from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, wrap
from parlour_client.ui.dialogs import box
from parlour_client.ui.keys import Key, key
from parlour_client.ui.screen import Screen

_ALSO = {"←↓↑→": " (or h j k l)", "↑↓": " (or j k)"}


class Help(Screen[None]):
    is_dialog = True
    dialog_width = 60

    def __init__(
        self,
        title: str,
        text: Sequence[str],
        keys: Sequence[Key] = (),
        still: Callable[[], bool] = lambda: True,
        hand_on: Callable[[str], None] | None = None,
        spaced: bool = True,
    ) -> None:
        """It closes when no longer `still`, and for the beginning of an amount, to `hand_on`."""
        super().__init__()
        self._still, self._hand_on, self._spaced = still, hand_on, spaced
        self._title, self._text, self._listed = title, text, keys
        self._scroll = self._hidden = 0

    def draw(self, canvas: Canvas) -> None:
        width = min(74, canvas.width - 6)
        lines: list[Line] = [""]
        for paragraph in self._text:
            lines += wrap(paragraph, width) + [""] * self._spaced
        lines += self._key_lines(width)
        inside = box(canvas, self._title, width, len(lines))
        self._hidden = len(lines) - inside.height
        inside.lines(0, -self._scroll, lines)
        if self._scroll < self._hidden:
            inside.right(inside.height - 1, " ↓ more", theme.ACCENT)

    def keys(self) -> list[Key]:
        close = key(("enter", "escape", "q", "?", " "), "go on", partial(self.finish, None))
        steps = {"up": -1, "k": -1, "down": 1, "j": 1}
        scroll = Key("↑↓", "scroll", {name: partial(self._move, s) for name, s in steps.items()})
        amount = Key("", "", {name: partial(self._close_for, name) for name in "0123456789$"}, 0)
        return [*[scroll] * bool(self._hidden), close, amount]

    async def attend(self) -> None:
        if not self._still():
            self.finish(None)

    def _close_for(self, name: str) -> None:
        if self._hand_on:
            self._hand_on(name)
            self.finish(None)

    def _key_lines(self, width: int) -> list[Line]:
        if not self._listed:
            return []
        pairs = [
            (entry.label, entry.does + (_ALSO.get(entry.label, "") if "j" in entry.actions else ""))
            for entry in self._listed
            if entry.label
        ]
        pairs += [("Mouse", "click what you want"), ("Ctrl-C", "quit, and keep the game")]
        cells = [
            [(theme.ACCENT, f"{k:>7}  "), ("", does.ljust(width // 2 - 9))] for k, does in pairs
        ]
        half = (len(cells) + 1) // 2
        return [*(cells[i] + (cells[half + i : half + i + 1] or [[]])[0] for i in range(half)), ""]

    def _move(self, step: int) -> None:
        self._scroll = max(0, min(self._scroll + step, self._hidden))
