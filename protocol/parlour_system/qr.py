"""QR codes, for a terminal or a page to draw."""

QUIET_BORDER = 4


def qr_rows(text: str) -> list[str]:
    """Rows of `#` for dark and `.` for light, with the quiet border."""
    import segno  # Only now, so that solo play starts without it.

    # Finding the best mask takes eight times as long, and a screen scans well with any.
    code = segno.make_qr(text, error="l", mask=4)
    return ["".join(".#"[dark] for dark in row) for row in code.matrix_iter(border=QUIET_BORDER)]


def qr_lines(text: str) -> list[str]:
    """Two rows to a line. The blocks are the light parts: draw them white on black."""
    rows = qr_rows(text)
    pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=True)
    blocks = {"..": "█", ".#": "▀", "#.": "▄", "##": " "}
    return ["".join(blocks[a + b] for a, b in zip(top, below, strict=True)) for top, below in pairs]
