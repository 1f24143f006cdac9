"""A bot for ultimate tic-tac-toe that looks as far ahead as 80 ms allow."""

import time
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"X": "O", "O": "X"}  # This bot calls itself X.
WIN = 100


@cache
def chance(board, side):
    """A guess at how likely that side is to take a small board: 1 if it has."""
    lines = [[board[cell] for cell in line] for line in LINES]
    if [OTHER[side]] * 3 in lines:
        return 0
    counts = [line.count(side) for line in lines if OTHER[side] not in line]
    return 1 if 3 in counts else min(0.7, sum((0.03, 0.07, 0.25)[count] for count in counts))


@cache
def free_cells(board):
    is_won = 1 in (chance(board, "X"), chance(board, "O"))
    return [] if is_won else [cell for cell in range(9) if board[cell] == "."]


@cache
def taking_cells(board, side):
    return [c for c in free_cells(board) if chance(board[:c] + side + board[c + 1 :], side) == 1]


def promise(boards, side):
    """How near that side is to three boards in a row."""
    each = [chance(board, side) for board in boards]
    lines = [each[a] * each[b] * each[c] for a, b, c in LINES]
    return WIN if 1 in lines else sum(lines) + 0.1 * sum(each)


def play(boards, move, side):
    (at, cell), after = move, list(boards)
    after[at] = boards[at][:cell] + side + boards[at][cell + 1 :]
    return after


def worth(boards, move, side, depth, least, enough):
    """Of a move, for its side. Only the range from `least` to `enough` matters: alpha-beta."""
    if time.monotonic() > deadline:
        raise TimeoutError
    boards, other = play(boards, move, side), OTHER[side]
    if chance(boards[move[0]], side) == 1 and promise(boards, side) == WIN:
        return WIN + depth
    open_boards = [move[1]] if free_cells(boards[move[1]]) else range(9)
    replies = [(at, cell) for at in open_boards for cell in free_cells(boards[at])]
    if not replies:  # Whoever has more boards wins.
        return WIN / 10 * sum(chance(b, side) // 1 - chance(b, other) // 1 for b in boards)
    if depth <= 0:  # From here on, only replies that take a board are looked at.
        is_free = len(open_boards) > 1
        enough = min(enough, promise(boards, side) - promise(boards, other) - 0.15 * is_free)
        replies = [(at, cell) for at in open_boards for cell in taking_cells(boards[at], other)]
    for reply in replies:
        if enough <= least:
            break
        enough = min(enough, -worth(boards, reply, other, depth - 1, -enough, -least))
    return enough


def read_move():
    row, column = map(int, input().split())
    return (row // 3 * 3 + column // 3, row % 3 * 3 + column % 3) if row >= 0 else None


boards = ["." * 9] * 9
while True:
    if last := read_move():
        boards = play(boards, last, "O")
    legal = [read_move() for _ in range(int(input()))]
    deadline = time.monotonic() + 0.08
    try:
        for depth in range(20):  # Deeper each time, with the best so far first.
            best = -2 * WIN
            for move in list(legal):
                if (value := worth(boards, move, "X", depth, best, 2 * WIN)) > best:
                    best = value
                    legal.insert(0, legal.pop(legal.index(move)))
    except TimeoutError:
        pass
    (at, cell), boards = legal[0], play(boards, legal[0], "X")
    print(at // 3 * 3 + cell // 3, at % 3 * 3 + cell % 3, flush=True)
