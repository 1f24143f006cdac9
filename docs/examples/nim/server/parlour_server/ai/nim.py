"""Nim's opponent. `judge` gives the mover's chance, of which 0, 0.5 and 1 count as proven."""

from parlour_protocol.games.nim import Move, View

from parlour_server.ai.opponent import Analyst, Judgement, Mind

SLIPS = {"easy": 0.6, "normal": 0.2, "hard": 0}


class Counter(Analyst[View, Move]):
    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        return Judgement(Move(view.sticks % 4 or 1), 1 if view.sticks % 4 else 0)

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        slips = mind.random.random() < SLIPS[mind.level]
        return Move(1) if slips else self.judge(view, seat, mind).move

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        return self.judge(view, seat, mind).move, "Leave a multiple of four, if you can."


OPPONENT = Counter()
