"""Which move threw a game away."""

from collections.abc import Sequence
from typing import Any

from parlour_server.ai.opponent import Judgement
from parlour_server.games.interface import Outcome

# A smaller loss of winning chances is within the engine's own doubt.
LEAST_LOSS = 0.1


def first_seats_chances(
    movers: Sequence[int], judged: Sequence[Judgement[Any]], outcome: Outcome | None
) -> list[float]:
    """Before each move, and at the end."""
    chances = [abs(seat - each.chance) for seat, each in zip(movers, judged, strict=True)]
    if outcome:
        chances.append(float(0 in outcome.winners) if outcome.winners else 0.5)
    return chances


def decisive_move(
    chances: Sequence[float], movers: Sequence[int], was_best: Sequence[bool], is_won: bool
) -> int | None:
    """What counts is the chance that a move lost for good, not what was later given back."""
    # A game that was lost on the board was lost somewhere, however gradually.
    worst, found = 0.01 if is_won else LEAST_LOSS, None
    for at, is_best in enumerate(was_best):
        own = [abs(movers[at] - chance) for chance in chances[at:]]
        if (loss := own[0] - max(own[1:])) >= worst and not is_best:
            worst, found = loss, at
    return found
