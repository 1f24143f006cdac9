"""A small bar chart, and a progress bar."""

from collections.abc import Mapping, Sequence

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


def draw_charts(canvas: Canvas, series: Mapping[str, Sequence[float]]) -> None:
    """Side by side, each under its title and its latest value."""
    width = min(46, canvas.width // max(1, len(series)))
    for index, (title, values) in enumerate(series.items()):
        part, low, high = canvas.part(index * width, 0, width - 2, 10), min(values), max(values)
        part.put(0, 0, f"{title}: {values[-1]:g}", theme.BOLD)
        part.put(0, 1, f"lowest {low:g}, highest {high:g}", theme.DIM)
        draw_chart(part.part(0, 2), values, low, high, len(values) - 1)


def progress_bar(done: int, total: int, width: int = 30) -> str:
    filled = width * done // max(total, 1)
    return "█" * filled + "░" * (width - filled)
