"""A match between two players of ultimate tic-tac-toe, each random opening from both sides.

A player is easy, normal, hard, plain, openspiel or beginner, with the milliseconds of CPU time for
a move and any changes: plain:50, or hard:10,exploration=0.4,weights=other.npy.
"""

import argparse
import json
import math
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

from benchmarks.contestants import Chancer, contestant, position_after
from parlour_protocol.games.ultimate import Move

OPENING_MOVES = 4


class Pair(NamedTuple):
    """Two games from one opening."""

    scores: list[float]  # The first player's.
    seconds: list[float]  # Each player's, in all.
    moves: list[int]
    longest: list[float]  # Each player's slowest move.


def play_pair(specs: Sequence[str], seed: int) -> Pair:
    opening: list[Move] = []
    chancer = Chancer(seed)
    for _ in range(OPENING_MOVES):
        opening.append(chancer.choose(opening))
    pair = Pair([], [0, 0], [0, 0], [0, 0])
    for first_players_side in (0, 1):
        players, moves = [contestant(spec, seed) for spec in specs], list(opening)
        while not (outcome := position_after(moves).outcome):
            who, started = (len(moves) + first_players_side) % 2, time.thread_time()
            moves.append(players[who].choose(moves))
            took = time.thread_time() - started
            pair.seconds[who] += took
            pair.longest[who] = max(pair.longest[who], took)
            pair.moves[who] += 1
        pair.scores.append(float(first_players_side in outcome.winners) if outcome.winners else 0.5)
    return pair


def report(specs: Sequence[str], pairs: Sequence[Pair]) -> str:
    # The two games of an opening are not independent, so the interval counts pairs.
    means = [mean(pair.scores) for pair in pairs]
    margin = 1.96 * stdev(means) / math.sqrt(len(means))
    scores = [score for pair in pairs for score in pair.scores]
    used = [sum(p.seconds[who] for p in pairs) / sum(p.moves[who] for p in pairs) for who in (0, 1)]
    longest = [max(pair.longest[who] for pair in pairs) for who in (0, 1)]
    return (
        f"{specs[0]} scores {mean(means):.1%} ± {margin:.1%} against {specs[1]} in {len(scores)} "
        f"games (+{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)}); "
        f"CPU for a move {1000 * used[0]:.1f} ms against {1000 * used[1]:.1f} ms, "
        f"at most {1000 * longest[0]:.1f} against {1000 * longest[1]:.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--record", type=Path, help="keep the results here, and resume from them")
    given = parser.parse_args()
    pairs = []
    if given.record and given.record.exists():
        lines = [json.loads(line) for line in given.record.read_text().splitlines()]
        pairs = [Pair(*pair) for players, pair in lines if players == given.players]
    with ProcessPoolExecutor(given.jobs) as pool:
        for pair in pool.map(
            partial(play_pair, given.players), range(len(pairs), given.games // 2)
        ):
            pairs.append(pair)
            if given.record:
                with given.record.open("a") as file:
                    print(json.dumps([given.players, pair]), file=file)
            if len(pairs) % 25 == 0 and 2 * len(pairs) < given.games:
                print("so far:", report(given.players, pairs), flush=True)
    print(report(given.players, pairs))


if __name__ == "__main__":
    main()
