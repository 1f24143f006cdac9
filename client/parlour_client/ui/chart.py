"""A small bar chart, and a progress bar."""

from collections.abc import Sequence

from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_chart(canvas: Canvas, values: Sequence[float], low: float, high: float, at: int) -> None:
    """Stretched or thinned to the canvas's width. The value `at` stands out."""
    count, width = len(values), canvas.width
    for x in range(width):
        first = x * count // width
        here = first <= at < max(first + 1, (x + 1) * count // width)
        share = (values[at if here else first] - low) / (high - low) if high > low else 0.5
        eighths = max(1, round(share * 8 * (canvas.height - 1)))
        for row in range(canvas.height - 1):
            block = _EIGHTHS[max(0, min(8, eighths - 8 * row))]
            canvas.put(x, canvas.height - 2 - row, block, theme.ACCENT if here else theme.DIM)
        canvas.put(x, canvas.height - 1, "▲" * here, theme.ACCENT)


def progress_bar(done: int, total: int, width: int = 30) -> str:
    filled = width * done // max(total, 1)
    return "█" * filled + "░" * (width - filled)
