"""The first moves, from long searches. `server/training/book.py` makes it."""

import json
from functools import cache
from pathlib import Path
from random import Random

from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.ultimate.symmetry import SYMMETRIES, Symmetry, image_of, moved

BOOK_FILE = Path(__file__).with_name("book.json")
DEEPEST = 13  # In marks on the board.


@cache
def _book() -> dict[str, list[list[int]]]:
    book: dict[str, list[list[int]]] = json.loads(BOOK_FILE.read_bytes())
    return book


def entry_of(view: View, symmetry: Symmetry) -> str:
    image = image_of(view, symmetry)
    marks = (
        f"{mark}{at // 9 + 1}{at % 9 + 1}" for at, mark in enumerate(image[:81]) if mark != "."
    )
    return " ".join([view.tiebreak, *marks, f"in {image[81:]}"])


def book_move(view: View, random: Random) -> Move | None:
    """Any of those that are about as good as the best, under any symmetry."""
    if 81 - "".join(view.boards).count(".") > DEEPEST:
        return None
    moves = [
        moved(Move(*move), tuple(symmetry.index(place) for place in range(9)))
        for symmetry in SYMMETRIES
        for move in _book().get(entry_of(view, symmetry), ())
    ]
    return random.choice(moves) if moves else None
