"""Judging each move of a game, and finding the one that threw it away."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from msgspec import to_builtins

from parlour_protocol.grades import grade_of
from parlour_protocol.replies import Judged, Mistake, Review
from parlour_server.ai.opponent import Judgement
from parlour_server.games.interface import AnyGame
from parlour_server.results.replay import Moment

# A smaller loss of winning chances is within the engine's own doubt.
LEAST_LOSS = 0.1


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


def _accuracy(losses: list[float]) -> float | None:
    """A move's accuracy halves with each 10% of chances that it loses."""
    return round(fmean(0.5 ** (10 * loss) for loss in losses), 3) if losses else None
