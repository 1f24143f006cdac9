"""Tic-tac-toe by minimax. The weaker levels are the same search, looking less far."""

from functools import cache

from parlour_protocol.games.tictactoe import EMPTY, MARKS, Move, View
from parlour_server.ai.opponent import Mind, Opponent
from parlour_server.games.board import line_in, marked

# One ply takes a win, two also block one, and nine see the whole game.
PLIES = {"easy": (1, 2), "normal": (2, 4), "hard": (9,)}


def empty_cells(grid: str) -> list[int]:
    return [cell for cell, mark in enumerate(grid, 1) if mark == EMPTY]


@cache
def worth(grid: str, seat: int, cell: int, plies: int = 9) -> int:
    """Above zero if the move wins, below if it loses; the sooner, the further from zero."""
    after = marked(grid, cell, MARKS[seat])
    replies = empty_cells(after)
    if line_in(after):
        return 1 + len(replies)
    if not replies or plies == 1:
        return 0
    return -max(worth(after, 1 - seat, reply, min(plies - 1, len(replies))) for reply in replies)


def best_cells(grid: str, seat: int, plies: int = 9) -> list[int]:
    worths = {cell: worth(grid, seat, cell, plies) for cell in empty_cells(grid)}
    return [cell for cell in worths if worths[cell] == max(worths.values())]


class Minimax(Opponent[View, Move]):
    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        plies = mind.random.choice(PLIES[mind.level])
        return Move(mind.random.choice(best_cells(view.board, seat, plies)))
