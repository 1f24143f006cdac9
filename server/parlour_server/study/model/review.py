"""Judging each move of a game, and finding the one that threw it away."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from parlour_protocol.phrases import counted
from parlour_protocol.replies import Judged, Mistake, Retried, Review
from parlour_protocol.vocabulary import Grade
from parlour_server.ai.mistakes import decisive_move, first_seats_chances
from parlour_server.ai.opponent import Analyst, Judgement
from parlour_server.games.interface import AnyGame
from parlour_server.rooms.model.step_log import Moment

GRADES_FROM: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}
_ONE: dict[Grade, str] = {
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}


def grade_of(loss: float) -> Grade:
    """By the share of the mover's chances that a move lost."""
    return next((grade for grade, least in GRADES_FROM.items() if loss >= least), "best")


def positions(game: AnyGame, played: Sequence[Moment]) -> list[tuple[Any, int]]:
    """Each view in which someone had to move, with the seat to move."""
    return [(game.view(m.state, None), seat) for m in played for seat in game.to_act(m.state)]


def review(
    game: AnyGame,
    played: Sequence[Moment],
    judged: Sequence[Judgement[Any]],
    analyst: Analyst[Any, Any],
) -> Review:
    movers = [seat for _, seat in positions(game, played)]
    chances = first_seats_chances(movers, judged, outcome := game.outcome(played[-1].state))
    moves, sides = [], game.about.sides
    for index, moment in enumerate(played[1:]):
        assert moment.step is not None
        seat, better = movers[index], to_builtins(judged[index].move)
        own = [chance if seat == 0 else 1 - chance for chance in chances[index:]]
        lost = 0 if moment.step.detail == better else round(max(0, own[0] - own[1]), 3)
        move = Judged(seat, moment.step.detail, better, lost, grade_of(lost))
        moves.append(replace(move, remark=_remark(index, sides[seat], move)))
    verdict, mistake = "No one move threw this game away.", None
    was_best = [move.played == move.better for move in moves]
    worst = decisive_move(chances, movers, was_best, bool(outcome and outcome.winners))
    if worst is not None:
        mistake = Mistake(worst, movers[worst], moves[worst].played, moves[worst].better)
        verdict = _verdict(mistake, sides[mistake.seat], chances)
        moves[mistake.at] = replace(moves[mistake.at], remark=verdict)
    for at, move in enumerate(moves):
        if move.grade != "best" or (mistake and mistake.at == at):
            view, tried = game.view(played[at].state, None), convert(move.played, game.move_type)
            why, shows = analyst.compare(view, move.seat, tried, judged[at].move)
            moves[at] = replace(
                move, remark=f"{move.remark} {why}".strip(), shows=to_builtins(shows)
            )
    by_side = [[each for each in moves if each.seat == seat] for seat in (0, 1)]
    accuracy = [_accuracy(own) if own else None for own in by_side]
    summary = [_summary(side, own) for side, own in zip(sides, by_side, strict=True) if own]
    return Review([round(c, 3) for c in chances], mistake, moves, accuracy, verdict, summary)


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
    return Retried(False, move, f"That is {_ONE[grade]}: it loses {loss:.0%}. Try another.")


def _remark(at: int, side: str, move: Judged) -> str:
    played = f"Move {at + 1}: {side} played {{played}}"
    if move.grade == "best":
        return f"{played}: {'the best' if move.played == move.better else 'as good as the best'}."
    return f"{played}: {_ONE[move.grade]}, which lost {move.loss:.0%}. Better was {{better}}."


def _verdict(mistake: Mistake, side: str, chances: list[float]) -> str:
    own = (abs(mistake.seat - chance) for chance in chances[mistake.at : mistake.at + 2])
    before, after = ({1: "a win", 0.5: "a draw", 0: "a loss"}.get(c, f"{c:.0%}") for c in own)
    return (
        f"Move {mistake.at + 1} threw it away: {side} played {{played}}, "
        f"and went from {before} to {after}. Better was {{better}}."
    )


def _summary(side: str, moves: list[Judged]) -> str:
    grades = Counter(move.grade for move in moves)
    slips = [counted(grades[g], g, g.replace("cy", "cie") + "s") for g in _ONE if grades[g]]
    return f"{side}: {_accuracy(moves):.0%} accurate; {', '.join(slips) or 'no slip'}."


def _accuracy(moves: list[Judged]) -> float:
    """A move's accuracy halves with each 10% of chances that it loses."""
    return round(fmean(0.5 ** (10 * move.loss) for move in moves), 3)
