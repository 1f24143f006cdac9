"""How often a hint in ultimate has a concrete reason, over positions from games of level 4."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from parlour_server.ai.opponent import NO_SIMPLE_REASON, Mind
from parlour_server.ai.ultimate import OPPONENT
from parlour_server.games.ultimate import GAME, BigBoard

POSITIONS = 200
SECONDS = 0.1


def positions() -> Iterator[BigBoard]:
    """Every third, so that both sides and all stages are there."""
    for seed in count():
        position, mind = BigBoard(), Mind("normal", Random(seed))
        for ply in count():
            if position.outcome:
                break
            if ply % 3 == seed % 3:
                yield position
            move = OPPONENT.choose(GAME.view(position, None), position.mover, mind)
            position = GAME.play(position, move)[0]


if __name__ == "__main__":
    mind = Mind("hard", Random(0), SECONDS)
    reasons = [
        OPPONENT.advise(GAME.view(each, None), each.mover, mind)[1]
        for each in islice(positions(), POSITIONS)
    ]
    print(f"{sum(NO_SIMPLE_REASON not in reason for reason in reasons)} of {POSITIONS} have one")
