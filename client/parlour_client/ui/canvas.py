"""A grid of styled characters to draw on, and the spots in it that can be clicked."""

from collections.abc import Awaitable, Callable, Sequence
from copy import copy
from functools import lru_cache

import wcwidth
from prompt_toolkit.utils import get_cwidth

from parlour_protocol.text import clean

Span = tuple[str, str]  # A style and its text, which is never read as markup.
Line = str | Sequence[Span]
Action = Callable[[], Awaitable[object] | None]

BLANK: Span = "", " "
ROUND = "╭╮╰╯─│"
HEAVY = "┏┓┗┛━┃"


_columns = lru_cache(4096)(get_cwidth)  # Of a character.


def spans(line: Line, style: str = "") -> Sequence[Span]:
    return [(style, line)] if isinstance(line, str) else line


def width_of(line: Line) -> int:
    return sum(sum(map(_columns, text)) for _, text in spans(line))


def shorten(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    while text and width_of(text) >= width:
        text = text[:-1]
    return text + "…"


def shorten_name(name: str, width: int) -> str:
    """It keeps its end, which may be all that tells it from another."""
    end = name[-2:].strip()
    return name if width_of(name) <= width else shorten(name, width - width_of(end)) + end


def wrap(text: str, width: int) -> list[str]:
    """At least one line. Only at spaces, so that an address or a code stays whole if it can."""
    words = clean(" ".join(text.split()))
    return wcwidth.wrap(words, max(2, width), line_break="ascii", break_on_hyphens=False) or [""]


class Canvas:
    """Whatever falls outside is clipped. A `part` draws into the same grid."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows: list[list[Span]] = [[BLANK] * width for _ in range(height)]
        self._spots: list[tuple[range, range, Action]] = []
        self._left = self._top = 0

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        x, y = max(x, 0), max(y, 0)
        part = copy(self)
        part._left, part._top = self._left + x, self._top + y
        part.width = max(0, min(self.width - x, self.width if width is None else width))
        part.height = max(0, min(self.height - y, self.height if height is None else height))
        return part

    def middle(self, width: int, height: int) -> "Canvas":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def put(self, x: int, y: int, line: Line, style: str = "") -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.height:
            return x
        row, written = self.rows[self._top + y], None
        for span_style, text in spans(line, style):
            for char in text:
                size = _columns(char)
                if size == 0 and written is not None and char >= "\u0300":
                    row[written] = span_style, row[written][1] + char
                elif size and x >= 0 and x + size <= self.width:
                    written = self._left + x
                    _set(row, written, (span_style, char), size)
                x += size
        return x

    def centre(self, y: int, line: Line, style: str = "") -> None:
        self.put(max(0, (self.width - width_of(line)) // 2), y, line, style)

    def right(self, y: int, line: Line, style: str = "") -> None:
        self.put(self.width - width_of(line), y, line, style)

    def lines(self, x: int, y: int, lines: Sequence[Line], style: str = "") -> int:
        """Returns the row after the last line."""
        for row, line in enumerate(lines, y):
            self.put(x, row, line, style)
        return y + len(lines)

    def fill(self, style: str = "") -> None:
        self.lines(0, 0, [" " * self.width] * self.height, style)

    def frame(self, style: str = "", edges: str = ROUND, title: str = "") -> "Canvas":
        """Draw a border, and return the inside."""
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(edges)
        inner = self.width - 2
        self.put(0, 0, top_left + across * inner + top_right, style)
        for x in (0, self.width - 1):
            self.lines(x, 1, [down] * (self.height - 2), style)
        self.put(0, self.height - 1, bottom_left + across * inner + bottom_right, style)
        if title:
            self.put(2, 0, f" {title} ", "bold")
        return self.part(1, 1, inner, self.height - 2)

    def on_click(self, action: Action) -> None:
        columns = range(self._left, self._left + self.width)
        self._spots.append((columns, range(self._top, self._top + self.height), action))

    def recede(self, style: str) -> None:
        """Turn all that is drawn into a background, which cannot be clicked."""
        self.rows[1:] = [[(style, text) for _, text in row] for row in self.rows[1:]]
        self._spots.clear()

    def action_at(self, x: int, y: int) -> Action | None:
        hits = (action for xs, ys, action in reversed(self._spots) if x in xs and y in ys)
        return next(hits, None)


def _set(row: list[Span], x: int, cell: Span, size: int) -> None:
    # The second column of a wide character is an empty cell. Neither half may be left alone.
    if not row[x][1]:
        row[x - 1] = BLANK
    if x + size < len(row) and not row[x + size][1]:
        row[x + size] = BLANK
    row[x] = cell
    if size == 2:
        row[x + 1] = cell[0], ""
