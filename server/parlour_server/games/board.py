"""What the games of two sides have in common."""

from abc import abstractmethod
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Contest, Move, Options, Outcome, Reason, Turn, View


class Position(Struct, frozen=True, kw_only=True):
    mover: int = 0
    outcome: Outcome | None = None


P = TypeVar("P", bound=Position)


class BoardGame(Contest[Options, P, Move, View]):
    @abstractmethod
    def play(self, position: P, move: Move) -> Turn[P]:
        """Make a move for the side whose turn it is."""

    @abstractmethod
    def legal_moves(self, position: P) -> list[Move]:
        """None once the game is over."""

    def apply(self, state: P, seat: int, move: Move, chance: Chance) -> Turn[P]:
        if seat != state.mover:
            raise Refusal(
                "not_your_turn", f"It is {self.about.sides[state.mover]}'s turn. Wait for yours."
            )
        return self.play(state, move)

    def to_act(self, state: P) -> list[int]:
        return [] if state.outcome else [state.mover]

    def outcome(self, state: P) -> Outcome | None:
        return state.outcome

    def concede(self, state: P, seat: int, reason: Reason) -> P:
        return replace(state, outcome=Outcome((1 - seat,), reason))
