"""Rows as CSV, in which people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable

# What Excel and LibreOffice read as true or false, in the languages that they come in.
_BOOLEANS = re.compile(
    "true|false|wahr|falsch|vrai|faux|vero|falso|verdadero|verdadeiro|waar|onwaar|sant?|sann|usann"
    "|sand|falskt?|tosi|epätosi|prawda|fałsz|pravda|nepravda|igaz|hamis|doğru|yanlış|истина|ложь"
    "|істина|хибність|αληθές|ψευδές",
    re.IGNORECASE,
)
# Where a spreadsheet that splits lines at semicolons would begin a formula that calls something.
_CALL = r"""(?=[\s"']*[-=+@－＝＋＠][^;]*[(|!])"""


def csv_lines(rows: Iterable[Iterable[object]]) -> list[str]:
    """No cell may hold a line's end."""
    output = io.StringIO()
    csv.writer(output).writerows([map(_cell, row) for row in rows])
    return output.getvalue().splitlines()


def read_cell(cell: str) -> str:
    return re.sub(f";'{_CALL}", ";", cell.removeprefix("'"))


def _cell(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    return "'" * (not _stays_text(value)) + re.sub(f";{_CALL}", ";'", value)


def _stays_text(text: str) -> bool:
    """Only what cannot be a formula, a number, a date, a time or a truth value, in any language."""
    is_words = text[:1].isalpha() and not any(map(str.isnumeric, text))
    return text[:1] in ("", "[") or (is_words and not _BOOLEANS.fullmatch(text))
