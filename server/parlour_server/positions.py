"""Positions for a bot to search with. They are public, and the rules in them are the server's."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import convert

from parlour_protocol.games import tictactoe, ultimate
from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.refusal import illegal
from parlour_protocol.replies import State
from parlour_server.games.board import BoardGame, Position
from parlour_server.games.tictactoe import GAME as TICTACTOE
from parlour_server.games.tictactoe import grid_of
from parlour_server.games.ultimate import GAME as ULTIMATE
from parlour_server.games.ultimate import BigBoard, position_in

__all__ = ["TicTacToePosition", "UltimatePosition"]

Move = TypeVar("Move")
View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class _Board(Generic[Move, View]):
    """Immutable and hashable."""

    _rules: ClassVar[BoardGame[Any, Any, Any, Any]]
    _state: Position

    @property
    def mover(self) -> int:
        """0 for X, 1 for O."""
        return self._state.mover

    @property
    def outcome(self) -> str | None:
        """`X`, `O` or `draw`; None while the game goes on."""
        if (outcome := self._state.outcome) is None:
            return None
        return MARKS[outcome.winners[0]] if outcome.winners else "draw"

    @property
    def view(self) -> View:
        view: View = self._rules.view(self._state, None)
        return view

    def legal_moves(self) -> list[Move]:
        return self._rules.legal_moves(self._state)

    def play(self, move: Move) -> Self:
        """The position after it. Raises Refusal, with the rule, if it is not legal."""
        if self._state.outcome:
            raise illegal("The game is over.")
        return type(self)(self._rules.play(self._state, move)[0])


class TicTacToePosition(_Board[tictactoe.Move, tictactoe.View]):
    _rules = TICTACTOE

    @classmethod
    def start(cls) -> Self:
        return cls(grid_of(EMPTY * 9))

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(grid_of(state.view["board"], state.view["last"]))


class UltimatePosition(_Board[ultimate.Move, ultimate.View]):
    _rules = ULTIMATE

    @classmethod
    def start(cls, tiebreak: str = ultimate.DRAW) -> Self:
        if tiebreak not in ultimate.TIEBREAKS:
            raise ValueError(f"The tie-break is one of: {', '.join(ultimate.TIEBREAKS)}.")
        return cls(BigBoard(tiebreak=tiebreak))

    @classmethod
    def of(cls, state: State) -> Self:
        view = convert(state.view, ultimate.View)
        x, o = map("".join(view.boards).count, MARKS)
        return cls(position_in(view, x - o))
