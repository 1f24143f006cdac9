"""The house's edge, simulated through the real rules, beside the known figure."""

import argparse
import math
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

from msgspec import convert

from parlour_protocol.games import blackjack, craps
from parlour_protocol.money import UNIT
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Mind
from parlour_server.games import GAMES
from parlour_server.games.chance import L
from parlour_server.games.interface import Purse, Table

BATCH = 50_000
STAKE = 10 * UNIT
BETS = {"craps": craps.Move("bet", "pass", STAKE), "blackjack": blackjack.Move("bet", STAKE)}
KNOWN = {
    "craps:classic": 7 / 495,
    "blackjack:classic": 0.019717,
    "blackjack:casino": 0.00334,
}


class Seeded:
    def __init__(self, seed: int) -> None:
        self._random: Callable[[], float] = Random(seed).random

    def pick(self, lots: Sequence[L]) -> L:
        return lots[int(self._random() * len(lots))]


def play_batch(table: str, seed: int) -> Counter[int]:
    """How often each net result came, with the AI's play."""
    name, rules = table.split(":")
    game, chance, mind = GAMES[name], Seeded(seed), Mind("hard", Random(0))
    assert isinstance(game, Table)
    empty = game.start(convert({"rules": rules}, game.options_type), 1, chance)
    fresh: Any = game.sit(empty, 0, Purse(100 * STAKE))
    results: Counter[int] = Counter()
    for _ in range(BATCH):
        state, _ = game.apply(fresh, 0, BETS[name], chance)
        while game.riding(state, 0):
            move = OPPONENTS[name].choose(game.view(state, 0), 0, mind)
            state, _ = game.apply(state, 0, move, chance)
        results[state.player(0).balance - 100 * STAKE] += 1
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(KNOWN), help=", ".join(KNOWN))
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    seeds = range(math.ceil(given.rounds / BATCH))
    with ProcessPoolExecutor(given.jobs) as pool:
        for table in given.tables:
            results = sum(pool.map(play_batch, [table] * len(seeds), seeds), Counter[int]())
            rounds = results.total()
            edge = -sum(net / STAKE * n for net, n in results.items()) / rounds
            variance = sum((net / STAKE + edge) ** 2 * n for net, n in results.items()) / rounds
            error = math.sqrt(variance / rounds)
            print(
                f"{table}: {edge:.3%} ± {error:.3%} in {rounds:,} rounds; "
                f"known {KNOWN[table]:.4%}, "
                f"{abs(edge - KNOWN[table]) / error:.1f} standard errors away",
                flush=True,
            )


if __name__ == "__main__":
    main()
