"""Showing a canvas through prompt_toolkit."""

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

from parlour_client.ui.canvas import BLANK, Canvas, Span
from parlour_client.ui.glyphs import ASCII


class CanvasWindow(Window):
    """The cells go straight to the screen. A plain window would lay each one out a second time."""

    def __init__(
        self,
        draw: Callable[[int, int], Canvas],
        on_mouse: Callable[[MouseEvent], None],
        has_unicode: bool,
    ) -> None:
        super().__init__()
        self._draw = draw
        self._on_mouse = on_mouse
        self._char = _char if has_unicode else _ascii_char

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height, char = write_position.width, write_position.height, self._char
        for y, row in enumerate(self._draw(width, height).rows):
            cells = {x: char(cell) for x, cell in enumerate(row) if cell != BLANK}
            screen.data_buffer[y].update(cells)
        screen.height = height
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)


@lru_cache(4096)
def _char(cell: Span) -> Char:
    return Char(cell[1], cell[0])


@lru_cache(4096)
def _ascii_char(cell: Span) -> Char:
    return Char(cell[1].translate(ASCII), cell[0])
