"""What surrounds every screen: the title above, and a notice and the keys below."""

from typing import Any, NamedTuple

from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, spans, width_of, wrap
from parlour_client.ui.keys import Key, draw_footer
from parlour_client.ui.screen import Screen


class Banner(NamedTuple):
    """Shown over the title of any screen. Its keys must be ones that no screen has."""

    text: str
    keys: list[Key]


def draw(canvas: Canvas, screens: list[Screen[Any]], banner: Banner | None) -> bool:
    """Draw the top screen, over those that it leaves in sight. False if it does not fit."""
    base = max((i for i, screen in enumerate(screens) if not screen.is_dialog), default=0)
    width, height = screens[base].needs()
    if canvas.width < width or canvas.height < height:
        text = (
            f"This window is {canvas.width}x{canvas.height}, and needs to be {width}x{height}. "
            "Make it larger, or quit with Ctrl-C and add --plain."
        )
        lines = wrap(text, max(canvas.width, 2))
        for y, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
            canvas.centre(y, line, theme.BOLD)
        return False

    _draw_title(canvas, screens[base])
    style, notice = screens[-1].notice or ("", "")
    lines = wrap(notice, canvas.width - 2) if notice else []
    # A screen leaves its last row for a notice, and gives up more for a long one.
    body = canvas.part(0, 1, None, canvas.height - 1 - max(1, len(lines)))
    screens[base].draw(body)
    for dialog in screens[base + 1 :]:
        canvas.recede(theme.DIM)
        area = screens[base].dialog_area(body)
        if area.width < dialog.dialog_width:
            area = body
            area.fill()
        dialog.draw(area)
    strip = canvas.part(0, canvas.height - 1 - len(lines), None, len(lines))
    strip.fill()
    strip.lines(1, 0, lines, style)
    draw_footer(canvas.part(0, canvas.height - 1), screens[-1].keys())
    if banner:
        _draw_banner(canvas, banner)
    return True


def _draw_banner(canvas: Canvas, banner: Banner) -> None:
    keys = sum(width_of(f"{entry.label} {entry.does}  ") for entry in banner.keys)
    lines = wrap(banner.text, canvas.width - keys - 2)
    strip = canvas.part(0, 0, None, len(lines))
    strip.fill()
    words = strip.part(0, 0, canvas.width - keys)
    words.fill(theme.CALL)
    words.lines(1, 0, lines, theme.CALL)
    draw_footer(strip.part(words.width, 0), banner.keys)


def _draw_title(canvas: Canvas, screen: Screen[Any]) -> None:
    canvas.put(0, 0, "─" * canvas.width, theme.DIM)
    end = canvas.put(1, 0, " Parlour ", theme.ACCENT)
    if title := screen.title():
        end = canvas.put(end, 0, [(theme.DIM, "· "), *spans(title, theme.BOLD), ("", " ")])
    corner = [("", " "), *spans(screen.corner()), ("", " "), (theme.DIM, "─")]
    if screen.corner() and end + width_of(corner) <= canvas.width:
        canvas.right(0, corner)
