"""The contest bots' protocol, as CodinGame's referee speaks it: rows and columns, as lines."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

Move = Mapping[str, int]  # As in the `move` request.
GAMES = ("tictactoe", "ultimate")


def to_grid(move: Move) -> str:
    (row, column), (down, across) = divmod(move["cell"] - 1, 3), divmod(move.get("board", 1) - 1, 3)
    return f"{3 * down + row} {3 * across + column}"


def from_grid(game: str, line: str) -> dict[str, int] | None:
    """None if it is not a row and a column of that game. Any remark after them is passed over."""
    found = re.match(r"\s*(\d)[ \t]+(\d)(\s|$)", line, re.ASCII)
    highest = 8 if game == "ultimate" else 2
    if found is None or max(row := int(found[1]), column := int(found[2])) > highest:
        return None
    cell = {"cell": row % 3 * 3 + column % 3 + 1}
    return {"board": row // 3 * 3 + column // 3 + 1, **cell} if game == "ultimate" else cell


def turn(last: Move | None, legal: Sequence[Move]) -> str:
    return "\n".join(
        [to_grid(last) if last else "-1 -1", str(len(legal)), *map(to_grid, legal), ""]
    )


def moves_in(view: Mapping[str, Any]) -> tuple[Move | None, list[Move]]:
    """The last move and the legal ones, from either board's view."""
    if "board" in view:
        cells = [{"cell": cell} for cell, mark in enumerate(view["board"], 1) if mark == "."]
        return view["last"] and {"cell": view["last"]}, list(cells)
    return view["last"], [
        {"board": board, "cell": cell}
        for board, sends in zip(view["open"], view["sends"], strict=True)
        for cell, target in enumerate(sends, 1)
        if target != "."
    ]
