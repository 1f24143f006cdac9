"""A weaker engine in plain Python, for machines on which numba does not run."""

from contextlib import suppress
from functools import cache
from math import inf, tanh

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import DRAWN, Move, View
from parlour_server.ai.opponent import Judgement, Mind
from parlour_server.games.board import LINES
from parlour_server.games.ultimate import BigBoard, Ultimate

# For each level, the most plies and the spread of its random errors.
LEVELS = {"easy": (1, 6.0), "normal": (2, 1.0), "hard": (81, 0.01)}
WIN = 1000
BIG_BOARD_WEIGHT = 8

_RULES = Ultimate()


class SimpleEngine:
    """Alpha-beta, ever deeper, on a count of the lines that each side can still make."""

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        plies, whim = LEVELS[mind.level]
        worths = _weigh(view, seat, mind, plies)
        return max(worths, key=lambda move: worths[move] + mind.random.gauss(0, whim))

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        move, worth = max(_weigh(view, seat, mind, 81).items(), key=lambda pair: pair[1])
        chance = float(worth > 0) if abs(worth) >= WIN else 0.5 + 0.49 * tanh(worth / 80)
        return Judgement(move, chance)


def _weigh(view: View, seat: int, mind: Mind, most_plies: int) -> dict[Move, float]:
    position, worths = BigBoard(view.boards, view.big, view.last, mover=seat), {}
    children = {move: _RULES.play(position, move)[0] for move in _moves(position)}
    has_time = mind.timer()

    def search(position: BigBoard, plies: int, alpha: float, beta: float) -> float:
        if position.outcome:
            return -(WIN + plies) if position.outcome.winners else 0
        if not plies:
            return _estimate(position)
        if not has_time():
            raise TimeoutError
        for move in _moves(position):
            alpha = max(alpha, -search(_RULES.play(position, move)[0], plies - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    with suppress(TimeoutError):
        for plies in range(most_plies):
            worths = {move: -search(child, plies, -inf, inf) for move, child in children.items()}
            if abs(max(worths.values())) >= WIN:
                break
    return worths


def _moves(position: BigBoard) -> list[Move]:
    cells = ((board, cell) for board in position.open_boards() for cell in range(1, 10))
    return [Move(b, c) for b, c in cells if position.boards[b - 1][c - 1] == EMPTY]


def _estimate(position: BigBoard) -> float:
    """For the side to move."""
    boards = (
        grid for grid, mark in zip(position.boards, position.big, strict=True) if mark == EMPTY
    )
    lead = BIG_BOARD_WEIGHT * _lead(position.big) + sum(map(_lead, boards))
    return -lead if position.mover else lead


@cache
def _lead(grid: str) -> int:
    """X's over O in a grid of nine."""
    lead = 0
    for line in LINES:
        marks = [grid[cell - 1] for cell in line]
        x, o = map(marks.count, MARKS)
        if DRAWN not in marks and not (x and o):
            lead += x * x - o * o
    return lead
