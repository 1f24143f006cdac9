"""Fitting the network to lessons, each seen under one of the board's eight symmetries."""

from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray

from parlour_server.ai.ultimate import network as net
from parlour_server.ai.ultimate.bitboard import CLOSED, FREE, MOVER, SIZE, TARGET, WON, Ints
from parlour_server.ai.ultimate.compiled import compiled, inlined
from parlour_server.ai.ultimate.features import GROUPS, group_bits
from parlour_server.ai.ultimate.network import NARROW, WIDE, Floats
from training.self_play import Lessons

BATCH = 4096
SHARES = 2  # Of a batch, each worked out on a thread of its own.

_SQUARE = np.arange(9).reshape(3, 3)
PLACES = np.array([np.rot90(s, turns).ravel() for s in (_SQUARE, _SQUARE.T) for turns in range(4)])
GRIDS = np.array(
    [
        [sum(1 << p[cell] for cell in range(9) if grid >> cell & 1) for grid in range(512)]
        for p in PLACES
    ]
)


def first_weights(seed: int) -> Floats:
    spread = np.full(net.WEIGHTS, 0.05)
    spread[net.SECOND :], spread[net.OUTPUT :] = 0.1, 0.2
    return np.random.default_rng(seed).normal(0, spread).astype(np.float32)


@inlined
def mirror(position: NDArray[np.int16], symmetry: int, image: Ints) -> None:
    places, grids = PLACES[symmetry], GRIDS[symmetry]
    for board in range(9):
        image[places[board]] = grids[position[board]]
        image[9 + places[board]] = grids[position[9 + board]]
    for index in range(WON, CLOSED + 1):
        image[index] = grids[position[index]]
    image[TARGET] = FREE if position[TARGET] == FREE else places[position[TARGET]]
    image[MOVER] = position[MOVER]


@compiled
def add_gradient(
    weights: Floats, lessons: Lessons, picks: Ints, gradient: Floats, layers: Floats, scratch: Ints
) -> float:
    """Of half the squared error. A pick is 8 * lesson + symmetry. Returns the squared error."""
    sums, hidden, blame, position, bits = layers[0], layers[1], layers[2], scratch[0], scratch[1]
    squared = 0.0
    for pick in picks:
        mirror(lessons.positions[pick // 8], pick % 8, position)
        for i in range(WIDE):
            sums[i] = blame[i] = 0
        for group in range(GROUPS):
            bits[group] = group_bits(position, position[MOVER], group)
            net.change(weights, sums, group, 0, bits[group])
        value = net.finish(weights, sums, hidden)
        error = value - lessons.values[pick // 8]
        squared += error * error

        slope = np.float32(error * (1 - value * value) * np.sqrt(abs(1 - value * value)))
        gradient[net.OUTPUT_BIAS] += slope
        for unit in range(NARROW):
            if hidden[unit] > 0:
                gradient[net.OUTPUT + unit] += slope * hidden[unit]
                share, start = slope * weights[net.OUTPUT + unit], net.SECOND + unit * WIDE
                gradient[net.SECOND_BIAS + unit] += share
                row, row_gradient = weights[start : start + WIDE], gradient[start : start + WIDE]
                for i in range(WIDE):
                    row_gradient[i] += share * sums[i]
                    blame[i] += share * row[i]
        for i in range(WIDE):
            blame[i] = blame[i] if sums[i] > 0 else net.ZERO
        for group in range(GROUPS):
            left = bits[group]
            while left:
                start = net.row_start(group, left)
                row_gradient = gradient[start : start + WIDE]
                for i in range(WIDE):
                    row_gradient[i] += blame[i]
                left &= left - 1
    return squared


def fit(
    weights: Floats, lessons: Lessons, batches: int, rate: float, seed: list[int], pool: Executor
) -> float:
    """Adam, in place, at a rate that falls to a tenth. Returns the late batches' typical error."""
    dice, momentum, energy = (
        np.random.default_rng(seed),
        np.zeros_like(weights),
        np.zeros_like(weights),
    )

    def share_of(picks: Ints) -> tuple[Floats, float]:
        gradient, layers = np.zeros_like(weights), np.zeros((3, WIDE), np.float32)
        scratch = np.zeros((2, SIZE), np.int64)
        return gradient, add_gradient(weights, lessons, picks, gradient, layers, scratch)

    errors = []
    for step in range(1, batches + 1):
        picks = dice.integers(8 * len(lessons.values), size=(SHARES, BATCH // SHARES))
        gradients, squared = zip(*pool.map(share_of, picks), strict=True)
        gradient = sum(gradients) / BATCH
        momentum += 0.1 * (gradient - momentum)
        energy += 0.01 * (gradient * gradient - energy)
        pace = rate * min(step / 30, 1 - 0.9 * step / batches)
        weights -= pace * (momentum / (np.sqrt(energy) + 1e-8) + 0.01 * weights)
        errors.append(sum(squared) / BATCH)
    return float(np.sqrt(np.mean(errors[-50:])))
