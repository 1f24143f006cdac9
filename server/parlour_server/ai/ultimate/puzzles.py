"""Puzzles: positions with one winning move. `server/training/puzzles.py` finds them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from parlour_protocol.games.ultimate import Move
from parlour_protocol.refusal import illegal
from parlour_server.ai.teaching import Attempt, PuzzleSetter
from parlour_server.ai.ultimate.solver import Solver
from parlour_server.games.ultimate import GAME, BigBoard
from parlour_server.notation.scores import read_score

PUZZLES_FILE = Path(__file__).with_name("puzzles.txt")
DAILY_FILE = Path(__file__).with_name("daily.txt")


@cache
def depths(file: Path = PUZZLES_FILE) -> dict[str, int]:
    """By position."""
    return {line[2:]: int(line[0]) for line in file.read_text("ascii").splitlines()}


def position_of_puzzle(text: str) -> BigBoard:
    position: BigBoard = read_score(text, GAME, GAME.options_type()).positions[0]
    return position


class Puzzles(PuzzleSetter):
    def puzzles(self) -> list[str]:
        return list(depths())

    def daily(self) -> list[str]:
        return list(depths(DAILY_FILE))

    def attempt(self, text: str, moves: Sequence[Move]) -> Attempt:
        position, solver = position_of_puzzle(text), Solver()
        depth = depths().get(text) or depths(DAILY_FILE)[text]
        side, left, is_wrong = position.mover, depth, False
        for move in moves:
            if position.outcome:
                raise illegal("The puzzle is solved.")
            if is_wrong := not solver.wins(position, move, left):
                break
            position, left = GAME.play(position, move)[0], left - 1
            if not position.outcome:
                replies = [GAME.play(position, reply)[0] for reply in GAME.legal_moves(position)]
                position = max(replies, key=lambda reply: solver.depth(reply, left))
        view = GAME.view(position, None)
        if position.outcome:
            return Attempt(depth, side, view, "solved", 0, None)
        hint = next(
            move for move in GAME.legal_moves(position) if solver.wins(position, move, left)
        )
        return Attempt(depth, side, view, "wrong" if is_wrong else "going", left, hint)
