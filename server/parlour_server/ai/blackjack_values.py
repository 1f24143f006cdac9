"""What each action brings on average, for every hand.

`server/training/blackjack_odds.py` works it out, into a file, since a hand can take 0.4 s.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from struct import Struct

from parlour_server.games.blackjack.state import HOUSES

VALUES_FILE = Path(__file__).with_name("blackjack_values.bin")
ACTIONS = HOUSES["casino"].plays
ROW, SCALE = Struct(f"<{len(ACTIONS)}h"), 10_000  # A row for each house, dealer's card and hand.

Held = tuple[int, ...]  # The cards' values in order, with an ace as 1.


def _hands_from(held: Held) -> Iterator[Held]:
    for value in range(held[-1] if held else 1, min(10, 20 - sum(held)) + 1):
        yield (*held, value)
        yield from _hands_from((*held, value))


@cache
def hands() -> dict[Held, int]:
    """Each that can have a decision, with its place in the file."""
    return {held: at for at, held in enumerate(h for h in _hands_from(()) if len(h) > 1)}


_rows = cache(VALUES_FILE.read_bytes)


def look_up(rules: str, up: int, held: Held, can: tuple[str, ...]) -> dict[str, float]:
    row = (list(HOUSES).index(rules) * 10 + up - 1) * len(hands()) + hands()[held]
    values = dict(zip(ACTIONS, ROW.unpack_from(_rows(), row * ROW.size), strict=True))
    return {action: values[action] / SCALE for action in can}
