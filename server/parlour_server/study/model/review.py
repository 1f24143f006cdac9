"""Judging each move of a game, and finding the one that threw it away."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from msgspec import to_builtins

from parlour_protocol.replies import Judged, Mistake, Retried, Review
from parlour_protocol.vocabulary import Grade
from parlour_server.ai.opponent import Judgement
from parlour_server.games.interface import AnyGame
from parlour_server.rooms.model.step_log import Moment

# A smaller loss of winning chances is within the engine's own doubt.
LEAST_LOSS = 0.1
GRADES_FROM: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}


def grade_of(loss: float) -> Grade:
    """By the share of the mover's chances that a move lost."""
    return next((grade for grade, least in GRADES_FROM.items() if loss >= least), "best")


def positions(game: AnyGame, played: Sequence[Moment]) -> list[tuple[Any, int]]:
    """Each view in which someone had to move, with the seat to move."""
    return [(game.view(m.state, None), seat) for m in played for seat in game.to_act(m.state)]


def review(game: AnyGame, played: Sequence[Moment], judged: Sequence[Judgement[Any]]) -> Review:
    movers = [seat for _, seat in positions(game, played)]
    chances = [
        j.chance if seat == 0 else 1 - j.chance for seat, j in zip(movers, judged, strict=True)
    ]
    if outcome := game.outcome(played[-1].state):
        chances.append(float(0 in outcome.winners) if outcome.winners else 0.5)

    # What counts is the chance that a move lost for good, not what was later given back.
    # A game that was lost on the board was lost somewhere, however gradually.
    worst, mistake = (0.01 if outcome and outcome.winners else LEAST_LOSS), None
    moves = []
    for index, moment in enumerate(played[1:]):
        assert moment.step is not None
        seat, better = movers[index], to_builtins(judged[index].move)
        own = [chance if seat == 0 else 1 - chance for chance in chances[index:]]
        loss = own[0] - max(own[1:])
        if loss >= worst and moment.step.detail != better:
            worst, mistake = loss, Mistake(index, seat, moment.step.detail, better)
        lost = 0 if moment.step.detail == better else round(max(0, own[0] - own[1]), 3)
        moves.append(Judged(seat, moment.step.detail, better, lost, grade_of(lost)))
    accuracy = [_accuracy([each.loss for each in moves if each.seat == seat]) for seat in (0, 1)]
    return Review([round(chance, 3) for chance in chances], mistake, moves, accuracy)


def known_retry(kept: Review, at: int, move: Any) -> Retried | None:
    """For the two moves that the review itself has judged."""
    judged = kept.moves[at]
    is_flagged = judged.grade != "best" or (kept.mistake and kept.mistake.at == at)
    if move == judged.played and is_flagged:
        return Retried(False, move, "That is the move that was played. Try another.")
    return (
        Retried(True, move, "Yes, that is a good move.")
        if move in (judged.played, judged.better)
        else None
    )


def retried(kept: Review, at: int, move: Any, chance: float) -> Retried:
    """`chance` is the mover's, after the move."""
    before = 1 - kept.chances[at] if kept.moves[at].seat else kept.chances[at]
    if (grade := grade_of(loss := before - chance)) == "best":
        return Retried(True, move, "Yes, that is a good move.")
    article = "an" if grade == "inaccuracy" else "a"
    return Retried(False, move, f"That is {article} {grade}: it loses {loss:.0%}. Try another.")


def _accuracy(losses: list[float]) -> float | None:
    """A move's accuracy halves with each 10% of chances that it loses."""
    return round(fmean(0.5 ** (10 * loss) for loss in losses), 3) if losses else None
