"""A bot for tic-tac-toe or ultimate. It takes a board when it can, and else plays at random."""

import random
import sys

Cell = tuple[int, int]  # A row and a column, from 0.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def read_cell() -> Cell:
    row, column = map(int, input().split())
    return row, column


def makes_line(move: Cell, marks: set[Cell]) -> bool:
    """In the small board of that move."""
    top, left = move[0] // 3 * 3, move[1] // 3 * 3
    has = [(top + at // 3, left + at % 3) in marks | {move} for at in range(9)]
    return any(has[a] and has[b] and has[c] for a, b, c in LINES)


mine: set[Cell] = set()
theirs: set[Cell] = set()
while True:
    theirs.add(read_cell())  # It is -1 -1 if there has been no move.
    legal = [read_cell() for _ in range(int(input()))]
    winning = [move for move in legal if makes_line(move, mine)]
    print("Winning:", winning, file=sys.stderr)  # The arena shows such notes beside each turn.
    move = random.choice(winning or legal)
    mine.add(move)
    print(*move, flush=True)
