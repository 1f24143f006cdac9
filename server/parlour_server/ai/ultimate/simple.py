"""A weaker engine in plain Python, for when numba is missing, or is still compiling."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import inf, tanh
from time import sleep

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import DRAWN, Move, View
from parlour_server.ai.opponent import Judgement, Line, Mind
from parlour_server.games.nine_places import LINES
from parlour_server.games.ultimate import BigBoard, Ultimate, position_in

# For each level, the most plies and the spread of its random errors.
LEVELS = {"easy": (1, 6.0), "normal": (2, 1.0), "hard": (81, 0.01)}
LEVELS |= {"2": (1, 3.0), "3": (2, 3.0), "5": (3, 1.0), "6": (4, 0.5), "7": (5, 0.1)}
LEVELS |= {"1": LEVELS["easy"], "4": LEVELS["normal"], "8": LEVELS["hard"]}
WIN = 1000
BIG_BOARD_WEIGHT = 8

_RULES = Ultimate()


class SimpleEngine:
    """Alpha-beta, ever deeper, on a count of the lines that each side can still make."""

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        plies, noise = LEVELS[mind.level]
        worths = _weigh(view, seat, mind, plies)
        return max(worths, key=lambda move: worths[move] + mind.random.gauss(0, noise))

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        best = next(self.lines(view, seat, mind))[0]
        return Judgement(best.moves[0], best.chance)

    def lines(self, view: View, seat: int, mind: Mind) -> Iterator[list[Line[Move]]]:
        best = sorted(_weigh(view, seat, mind, 81).items(), key=lambda pair: -pair[1])[:3]
        yield [
            Line((move,), float(worth > 0), True)
            if abs(worth) >= WIN
            else Line((move,), 0.5 + 0.49 * tanh(worth / 80))
            for move, worth in best
        ]


def _weigh(view: View, seat: int, mind: Mind, most_plies: int) -> dict[Move, float]:
    position, worths = position_in(view, seat), {}
    children = {move: _RULES.play(position, move)[0] for move in _RULES.legal_moves(position)}
    has_time = mind.timer()

    def search(position: BigBoard, plies: int, alpha: float, beta: float) -> float:
        if position.outcome:
            sign = 1 if position.mover in position.outcome.winners else -1
            return sign * (WIN + plies) if position.outcome.winners else 0
        if not plies:
            return _estimate(position)
        sleep(0)  # Gives up the GIL, so that other rooms' moves are answered meanwhile.
        if not has_time():
            raise TimeoutError
        for move in _RULES.legal_moves(position):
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
