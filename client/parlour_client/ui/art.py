"""Large marks, drawn from their geometry so that they grow with the window."""

import math
from collections.abc import Callable
from functools import cache

from parlour_client.ui.canvas import Canvas

Ink = Callable[[float, float, float], bool]  # Given x and y from the centre, and the radius.


def _cross(x: float, y: float, radius: float) -> bool:
    if radius < 4:
        return abs(x) == abs(y)
    return abs(abs(x) - abs(y) * (1 - 0.6 / radius)) <= max(0.9, radius / 5)


def _ring(x: float, y: float, radius: float) -> bool:
    return radius * 0.62 <= math.hypot(x, y) <= radius + 0.1


@cache
def _picture(mark: str, size: int, rows: int) -> list[str]:
    """A terminal cell is about twice as tall as wide, so it holds two square pixels."""
    ink: Ink = _cross if mark == "X" else _ring
    radius = size / 2

    def inked(column: int, pixel_row: int) -> bool:
        x, y = column + 0.5 - radius, pixel_row + 0.5 - rows
        return abs(y) < radius and ink(x, y, radius)

    return [
        "".join(" ▀▄█"[inked(x, 2 * row) + 2 * inked(x, 2 * row + 1)] for x in range(size))
        for row in range(rows)
    ]


def draw_mark(canvas: Canvas, mark: str, style: str) -> None:
    """Fill a canvas with an X or an O, but for a margin."""
    size = 2 * min(canvas.height - 1 - canvas.height // 7, (canvas.width - 2) // 2)
    canvas.lines((canvas.width - size) // 2, 0, _picture(mark, size, canvas.height), style)


def draw_strike(canvas: Canvas, style: str) -> None:
    """Cross out, leaving what is underneath to be seen."""
    for y in range(canvas.height):
        x = round((y + 0.5) * canvas.width / canvas.height - 0.5)
        canvas.put(x, y, "╲", style)
        canvas.put(canvas.width - 1 - x, y, "╳" if 2 * y + 1 == canvas.height else "╱", style)


def draw_corners(canvas: Canvas, style: str) -> None:
    for y, (left, right) in ((0, ("┌", "┐")), (canvas.height - 1, ("└", "┘"))):
        canvas.put(0, y, left, style)
        canvas.right(y, right, style)


def draw_grid(canvas: Canvas, width: int, height: int, style: str, heavy: bool) -> list[Canvas]:
    """Rule three by three cells of this size in the middle, and return them in reading order."""
    across, down, cross = tuple("━┃╋" if heavy else "─│┼")
    grid = canvas.middle(3 * width + 2, 3 * height + 2)
    for y in range(grid.height):
        if y % (height + 1) == height:
            grid.put(0, y, cross.join([across * width] * 3), style)
        else:
            grid.put(width, y, down, style)
            grid.put(2 * width + 1, y, down, style)
    return [
        grid.part(column * (width + 1), row * (height + 1), width, height)
        for row in range(3)
        for column in range(3)
    ]
