"""Rows as CSV, in which people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable

# Where a spreadsheet would begin a formula. Some split a line at its semicolons too.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@－＝＋＠])")


def csv_lines(rows: Iterable[Iterable[object]]) -> list[str]:
    """No cell may hold a line's end."""
    output = io.StringIO()
    csv.writer(output).writerows([map(_cell, row) for row in rows])
    return output.getvalue().splitlines()


def _cell(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    text = _FORMULA.sub(r"\1'", value)
    # Or 007 would become a number, and 1/2 a date.
    return f"'{text}" if re.fullmatch(r"[\d(.$][\d\W]*([eE][-+]?\d+)?", text) else text
