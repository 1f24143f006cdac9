"""Lines on a grid of nine, for both kinds of tic-tac-toe."""

from functools import lru_cache

from parlour_protocol.games.tictactoe import MARKS

LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))


@lru_cache(4096)
def line_in(grid: str) -> tuple[int, ...]:
    """The three in a row that a grid of nine holds, if any."""
    for a, b, c in LINES:
        if grid[a - 1] == grid[b - 1] == grid[c - 1] and grid[a - 1] in MARKS:
            return a, b, c
    return ()


def marked(grid: str, cell: int, mark: str) -> str:
    return grid[: cell - 1] + mark + grid[cell:]
