"""Drawn dice."""

from parlour_client.ui.canvas import Canvas

# Which of nine places, in reading order, hold a pip.
_PIPS = ((), (4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def draw_dice(canvas: Canvas, dice: tuple[int, int], style: str) -> None:
    """Two dice, side by side in the middle. A face of 0 is blank."""
    large = canvas.height >= 9
    width, height, pip = (19, 9, "██") if large else (11, 5, "●")
    pair = canvas.middle(2 * width + 2, height)
    for x, face in zip((0, width + 2), dice, strict=True):
        inside = pair.part(x, 0, width).frame(style)
        for place in _PIPS[face]:
            row, column = divmod(place, 3)
            if large:
                inside.put(2 + column * 11 // 2, 1 + 2 * row, pip, style)
            else:
                inside.put(1 + 3 * column, row, pip, style)
