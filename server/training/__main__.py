"""Train the network for one tie-break: play, learn from the latest games, and again.

Each generation is saved in the folder, and a run that is stopped goes on from the last one.
"""

import argparse
import time
from collections import deque
from pathlib import Path

import numpy as np

from parlour_protocol.games.ultimate import BOARDS, TIEBREAKS
from parlour_server.ai.ultimate.network import WEIGHTS_FILES, Floats
from parlour_server.ai.ultimate.quantised import aligned
from training.learning import first_weights, fit
from training.self_play import Lessons, joined, play_games

GENERATIONS_REMEMBERED = 60
GENERATIONS_AVERAGED = 8  # Their mean plays better than the last one does.


def train(
    folder: Path, tiebreak: str, generations: int, games: int, batches: int, seed: int
) -> Floats:
    folder.mkdir(parents=True, exist_ok=True)
    weights, recent = aligned(first_weights(tiebreak)), list[Lessons]()
    latest = deque[Floats](maxlen=GENERATIONS_AVERAGED)
    for number in range(1, generations + 1):
        began, file = time.monotonic(), folder / f"{tiebreak}-{number}.npz"
        recent = recent[1 - GENERATIONS_REMEMBERED :]
        if file.exists():
            with np.load(file) as saved:
                weights[:] = saved["weights"]
                recent.append(Lessons(saved["positions"], saved["values"]))
        else:
            recent.append(play_games(weights, tiebreak == BOARDS, games, [seed, number]))
            # It rises while there are still few lessons, and then falls.
            rate, lessons = 0.0008 * min(number / 8, (8 / number) ** 0.3), recent[-1]
            error = fit(weights, joined(recent), batches, rate, [seed, number])
            draft = folder / f"{tiebreak}-draft.npz"
            np.savez(draft, weights=weights, positions=lessons.positions, values=lessons.values)
            draft.replace(file)
            print(
                f"Generation {number} of {generations}: {len(lessons.values):,} lessons, "
                f"error {error:.4f}, {time.monotonic() - began:.0f} s",
                flush=True,
            )
        latest.append(weights.copy())
    mean: Floats = np.mean(latest, axis=0)
    return mean


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("tiebreak", choices=TIEBREAKS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--games", type=int, default=2000, help="in each generation")
    parser.add_argument("--batches", type=int, default=600, help="in each generation")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--out", type=Path, help="default: the engine's own file")
    given = parser.parse_args()
    sizes = given.generations, given.games, given.batches
    weights = train(given.folder, given.tiebreak, *sizes, given.seed)
    np.save(given.out or WEIGHTS_FILES[given.tiebreak], weights.astype(np.float16))


if __name__ == "__main__":
    main()
