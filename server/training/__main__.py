"""Train the network from nothing: play, learn from the latest games, and again.

Each generation is saved in the folder, and a run that is stopped goes on from the last one.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from parlour_server.ai.ultimate.network import WEIGHTS_FILE, Floats
from training.learning import SHARES, first_weights, fit
from training.self_play import Lessons, play_games

GENERATIONS_REMEMBERED = 16
FULL_SIZE_FROM = 25


def generation_file(folder: Path, number: int) -> Path:
    return folder / f"generation-{number}.npz"


def train(folder: Path, generations: int, games: int, batches: int, seed: int) -> Floats:
    folder.mkdir(parents=True, exist_ok=True)
    weights, recent = first_weights(seed), list[Lessons]()
    with ThreadPoolExecutor(SHARES) as pool:
        for number in range(1, generations + 1):
            began, file = time.monotonic(), generation_file(folder, number)
            # The first generations play badly, so they are small and soon forgotten.
            size = max(1, games // SHARES * min(number, FULL_SIZE_FROM) // FULL_SIZE_FROM)
            recent = recent[-min(GENERATIONS_REMEMBERED - 1, 1 + number // 3) :]
            if file.exists():
                with np.load(file) as saved:
                    weights = saved["weights"]
                    recent.append(Lessons(saved["positions"], saved["values"]))
                continue
            seeds = [[seed, number, share] for share in range(SHARES)]
            recent.append(_joined(list(pool.map(partial(play_games, weights, size), seeds))))
            rate = 0.003 * min(1, (6 / number) ** 0.7)
            error = fit(weights, _joined(recent), batches, rate, [seed, number], pool)
            draft = folder / "draft.npz"
            np.savez(
                draft, weights=weights, positions=recent[-1].positions, values=recent[-1].values
            )
            draft.replace(file)
            print(
                f"Generation {number} of {generations}: {len(recent[-1].values):,} lessons, "
                f"error {error:.4f}, {time.monotonic() - began:.0f} s",
                flush=True,
            )
    return weights


def _joined(parts: list[Lessons]) -> Lessons:
    return Lessons(
        np.concatenate([p.positions for p in parts]), np.concatenate([p.values for p in parts])
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--generations", type=int, default=85)
    parser.add_argument("--games", type=int, default=3500, help="in each generation")
    parser.add_argument("--batches", type=int, default=500, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="default: the engine's own")
    given = parser.parse_args()
    weights = train(given.folder, given.generations, given.games, given.batches, given.seed)
    np.save(given.out, weights.astype(np.float16))


if __name__ == "__main__":
    main()
