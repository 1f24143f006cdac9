"""Nim's rules. A state is frozen all through, so it holds tuples, not lists."""

from parlour_protocol.games.nim import ABOUT, Move, Options, Took, View

from parlour_protocol.refusal import illegal
from parlour_server.games.board import BoardGame, Position
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Outcome, Turn


class Heap(Position, frozen=True):
    sticks: int


class Nim(BoardGame[Options, Heap, Move, View]):
    about = ABOUT
    options_type, state_type, move_type = Options, Heap, Move

    def objection(self, options: Options) -> str | None:
        return None if 1 <= options.sticks <= 25 else "There are 1 to 25 sticks."

    def start(self, options: Options, seats: int, chance: Chance) -> Heap:
        return Heap(options.sticks)

    def play(self, position: Heap, move: Move) -> Turn[Heap]:
        if not 1 <= move.take <= min(3, position.sticks):
            raise illegal("Take one to three of the sticks that are left.")
        left, seat = position.sticks - move.take, position.mover
        outcome = None if left else Outcome((seat,), "won")  # A draw is Outcome((), "draw").
        return Heap(left, mover=1 - seat, outcome=outcome), [Took(seat, move.take)]

    def legal_moves(self, position: Heap) -> list[Move]:
        return [] if position.outcome else [Move(n) for n in (1, 2, 3) if n <= position.sticks]

    def view(self, state: Heap, seat: int | None) -> View:
        return View(state.sticks)


GAME = Nim()
