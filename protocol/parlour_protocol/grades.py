"""How bad a move is, by the share of the mover's chances that it lost."""

from parlour_protocol.vocabulary import Grade

LEAST_LOSS: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}


def grade_of(loss: float) -> Grade:
    return next((grade for grade, least in LEAST_LOSS.items() if loss >= least), "best")
