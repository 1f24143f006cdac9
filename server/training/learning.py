"""Fitting the network to lessons, each seen under one of the board's eight symmetries."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from parlour_server.ai.ultimate import network as net
from parlour_server.ai.ultimate.bitboard import CLOSED, FREE, MOVER, RIPE, SIZE, TARGET, WON, Ints
from parlour_server.ai.ultimate.compiled import compiled, inlined, lowest_bit
from parlour_server.ai.ultimate.features import GROUPS, group_bits
from parlour_server.ai.ultimate.network import NARROW, WIDE, Floats
from parlour_server.ai.ultimate.quantised import aligned
from parlour_server.ai.ultimate.symmetry import SYMMETRIES
from parlour_server.ai.ultimate.vectors import (
    load,
    positive_lanes,
    spread,
    store,
    total,
    where_positive,
)
from training.self_play import Lessons

BATCH = 4096
SPARSITY = 1.5e-6  # A cost for each unit that fires, since it takes the search time.
PLACES = np.array(SYMMETRIES)
GRIDS = np.array(
    [
        [sum(1 << p[cell] for cell in range(9) if grid >> cell & 1) for grid in range(512)]
        for p in PLACES
    ]
)


def first_weights(tiebreak: str) -> Floats:
    """A weaker network from earlier self-play, which saves the first hours."""
    with np.load(Path(__file__).with_name("first_weights.npz")) as networks:
        weights: Floats = networks[tiebreak].astype(np.float32)
    return weights


@inlined
def mirror(position: NDArray[np.int16], symmetry: int, image: Ints) -> None:
    places, grids = PLACES[symmetry], GRIDS[symmetry]
    for index in range(WON, SIZE):
        is_grid = index <= CLOSED or RIPE <= index <= RIPE + 1
        image[index] = grids[position[index]] if is_grid else position[index]
    for board in range(9):
        image[places[board]] = grids[position[board]]
        image[9 + places[board]] = grids[position[9 + board]]
    image[TARGET] = FREE if position[TARGET] == FREE else places[position[TARGET]]


@compiled
def add_gradient(
    weights: Floats,
    lessons: Lessons,
    picks: Ints,
    gradient: Floats,
    layers: Floats,
    scratch: Ints,
    sparsity: float,
) -> float:
    """Of half the squared error. A pick is 8 * lesson + symmetry. Returns the squared error."""
    sums, hidden, blame, position, bits = layers[0], layers[1], layers[2], scratch[0], scratch[1]
    squared = 0.0
    for pick in picks:
        mirror(lessons.positions[pick // 8], pick % 8, position)
        store(sums, 0, spread(net.ZERO, WIDE))
        for group in range(GROUPS):
            bits[group] = group_bits(position, position[MOVER], group)
            net.change(weights, sums, group, 0, bits[group])
        value = net.finish(weights, sums, hidden)
        error = value - lessons.values[pick // 8]
        squared += error * error
        slope = np.float32(error * (1 - value * value) * np.sqrt(abs(1 - value * value)))
        gradient[net.OUTPUT_BIAS] += slope
        outputs, slopes = load(hidden, 0, NARROW), spread(slope, NARROW)
        shares = where_positive(outputs, slopes * load(weights, net.OUTPUT, NARROW))
        store(gradient, net.OUTPUT, load(gradient, net.OUTPUT, NARROW) + slopes * outputs)
        store(gradient, net.SECOND_BIAS, load(gradient, net.SECOND_BIAS, NARROW) + shares)
        for block in range(0, WIDE, 64):
            store(blame, block, spread(net.ZERO, 64))
            units = positive_lanes(load(sums, block, 64))
            while units:
                unit = block + lowest_bit(units)
                start = net.SECOND + unit * NARROW
                store(
                    gradient,
                    start,
                    load(gradient, start, NARROW) + shares * spread(sums[unit], NARROW),
                )
                blame[unit] = total(shares * load(weights, start, NARROW))
                blame[unit] += sparsity / (sums[unit] + np.float32(0.2))
                units &= units - 1
        blames = load(blame, 0, WIDE)
        for group in range(GROUPS):
            left = bits[group]
            while left:
                start = net.row_start(group, left)
                store(gradient, start, load(gradient, start, WIDE) + blames)
                left &= left - 1
    return squared


def fit(weights: Floats, lessons: Lessons, batches: int, rate: float, seed: list[int]) -> float:
    """Adam, in place, at a rate that falls to a tenth. Returns the late batches' typical error."""
    dice, errors = np.random.default_rng(seed), []
    momentum, energy, gradient = (aligned(np.zeros_like(weights)) for _ in range(3))
    layers, scratch = np.zeros((3, WIDE), np.float32), np.zeros((2, SIZE), np.int64)
    for step in range(1, batches + 1):
        chosen = dice.integers(len(lessons.values), size=BATCH)
        batch = Lessons(lessons.positions[chosen], lessons.values[chosen])
        picks = 8 * np.arange(BATCH) + dice.integers(8, size=BATCH)
        errors.append(
            add_gradient(weights, batch, picks, gradient, layers, scratch, SPARSITY) / BATCH
        )
        _descend(
            weights, gradient, momentum, energy, rate * min(step / 30, 1 - 0.9 * step / batches)
        )
    return float(np.sqrt(np.mean(errors[-50:])))


@compiled
def _descend(
    weights: Floats, gradient: Floats, momentum: Floats, energy: Floats, pace: float
) -> None:
    for i in range(len(weights)):
        slope, gradient[i] = gradient[i] / BATCH, 0
        # The tiny terms keep an idle unit's moments from becoming denormal, which is slow.
        momentum[i] += 0.1 * (slope + 1e-15 - momentum[i])
        energy[i] += 0.01 * (slope * slope + 1e-20 - energy[i])
        weights[i] -= pace * (momentum[i] / (np.sqrt(energy[i]) + 1e-8) + 0.01 * weights[i])
