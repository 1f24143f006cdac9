"""A plain solver for late positions. It shares only the rules with the engine, and so checks it."""

from parlour_protocol.games.ultimate import BOARDS, Move
from parlour_server.games.ultimate import GAME, BigBoard

UNLIMITED = 41  # No side has more moves.


class TooHard(Exception):
    """The solver has looked at as many positions as it may."""


class Solver:
    def __init__(self, most_positions: float = float("inf")) -> None:
        self._known: dict[tuple[object, ...], bool] = {}
        self._most_positions = most_positions

    def wins(self, position: BigBoard, move: Move, within: int) -> bool:
        """Whether this move and at most `within - 1` more of the mover's force a win."""
        return self._is_won(GAME.play(position, move)[0], position.mover, within - 1)

    def winning_moves(self, position: BigBoard, within: int) -> list[Move]:
        return [move for move in GAME.legal_moves(position) if self.wins(position, move, within)]

    def depth(self, position: BigBoard, most: int) -> int:
        """The fewest moves in which the mover forces a win, or `most + 1`."""
        return next(
            (n for n in range(1, most + 1) if self._is_won(position, position.mover, n)), most + 1
        )

    def _is_won(self, position: BigBoard, side: int, moves_left: int) -> bool:
        # By the contest rule, the other side's last move can still end the game in our favour.
        may_go_on = moves_left or (position.tiebreak == BOARDS and position.mover != side)
        if position.outcome or not may_go_on:
            return bool(position.outcome and side in position.outcome.winners)
        grids = tuple(
            grid for grid, mark in zip(position.boards, position.big, strict=True) if mark == "."
        )
        key = grids, position.big, position.open_boards(), position.mover, side, moves_left
        if key not in self._known:
            if len(self._known) >= self._most_positions:
                raise TooHard
            is_own_turn = position.mover == side
            left = moves_left - (is_own_turn and moves_left < UNLIMITED - 1)
            children = [GAME.play(position, move)[0] for move in GAME.legal_moves(position)]
            # Those that end the game, or take a board, most often settle it.
            children.sort(key=lambda child: (not child.outcome, child.big == position.big))
            self._known[key] = (any if is_own_turn else all)(
                self._is_won(child, side, left) for child in children
            )
        return self._known[key]
