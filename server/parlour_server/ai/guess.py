"""Guessing: hard halves the range, and the others aim at its middle less well."""

from parlour_protocol.games.guess import Move, View
from parlour_server.ai.opponent import Mind, Opponent

# How far from the middle a guess may fall, as a share of what is left.
STRAY = {"easy": 0.5, "normal": 0.25, "hard": 0}


class Halver(Opponent[View, Move]):
    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        low, high = view.between
        middle = (low + high + mind.random.randrange(2)) // 2
        stray = int((high - low) * STRAY[mind.level])
        return Move(mind.random.randint(middle - stray, middle + stray))

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        low, high = view.between
        if low == high:
            return Move(low), "It is the only number left."
        return Move((low + high) // 2), f"It halves the {high - low + 1:,} numbers that are left."

    def pause(self, view: View) -> float:
        return 3  # About as long as a person takes to type a number.


OPPONENT = Halver()
