"""Stand-ins for the drawing characters, on terminals without Unicode. Each keeps its width."""

import locale
import sys

_STAND_INS = {
    "─━": "-",
    "│┃╻╹": "|",
    "╭╮╰╯┌┐└┘├┼╋┏┓┗┛┣┫┳╸": "+",
    "█■░▇▆": "#",
    "▀": '"',
    "▄▅▃": "o",
    "▂▁": "_",
    "●•★": "*",
    "○": "o",
    "·…": ".",
    "›▸→": ">",
    "‹◂←": "<",
    "↑▲": "^",
    "↓▼": "v",
    "╲": "\\",
    "╱": "/",
    "╳": "X",
    "“”": '"',
    "♠": "s",
    "♥": "h",
    "♦": "d",
    "♣": "c",
}
ASCII = {ord(char): plain for chars, plain in _STAND_INS.items() for char in chars}


def terminal_has_unicode() -> bool:
    # Python writes UTF-8 even under LC_ALL=C, so on Unix the locale is asked too.
    encodings = [sys.stdout.encoding] + [locale.getencoding()] * (sys.platform != "win32")
    return all("utf" in encoding.lower() for encoding in encodings)
