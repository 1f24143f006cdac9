"""The evaluation, in floats, as it is trained. `quantised.py` is the form that the search uses.

All weights lie in one array, at the offsets below. It gives the side to move's prospects, from -1
to 1. `server/training/` makes the weights: a set for each tie-break.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from parlour_protocol.games.ultimate import BOARDS, DRAW
from parlour_server.ai.ultimate.compiled import inlined, lowest_bit
from parlour_server.ai.ultimate.features import GROUP_BITS, GROUPS
from parlour_server.ai.ultimate.vectors import load, relu, spread, store, total

Floats = NDArray[np.float32]

WIDE, NARROW = 256, 32
SECOND = GROUPS * GROUP_BITS * WIDE  # Before it, a row of the first layer for each bit.
SECOND_BIAS = SECOND + WIDE * NARROW  # Before it, a row of the second for each unit of the first.
OUTPUT = SECOND_BIAS + NARROW
OUTPUT_BIAS = OUTPUT + NARROW
WEIGHTS = OUTPUT_BIAS + 1
WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
WEIGHTS_FILES = {DRAW: WEIGHTS_FILE, BOARDS: WEIGHTS_FILE.with_name("weights_boards.npy")}

ZERO, ONE = np.float32(0), np.float32(1)


@cache
def load_weights(path: Path = WEIGHTS_FILE) -> Floats:
    weights: Floats = np.load(path, allow_pickle=False).astype(np.float32)
    if weights.shape != (WEIGHTS,):  # Compiled code checks no index.
        raise ValueError(f"{path} holds the weights of another network.")
    return weights


@inlined
def row_start(group: int, bits: int) -> int:
    """For the lowest of these bits."""
    return (group * GROUP_BITS + lowest_bit(bits)) * WIDE


@inlined
def change(weights: Floats, sums: Floats, group: int, before: int, after: int) -> None:
    """Update the first layer's sums for the bits of a group that have changed."""
    changed, vector = before ^ after, load(sums, 0, WIDE)
    while changed:
        row = load(weights, row_start(group, changed), WIDE)
        vector = vector + row if changed & -changed & after else vector - row
        changed &= changed - 1
    store(sums, 0, vector)


@inlined
def finish(weights: Floats, sums: Floats, hidden: Floats) -> float:
    """The rest of the network. Leaves the two layers' outputs in `sums` and `hidden`."""
    store(sums, 0, relu(load(sums, 0, WIDE)))
    second = load(weights, SECOND_BIAS, NARROW)
    for unit in range(WIDE):
        second = second + spread(sums[unit], NARROW) * load(weights, SECOND + unit * NARROW, NARROW)
    store(hidden, 0, relu(second))
    return squashed(weights[OUTPUT_BIAS] + total(relu(second) * load(weights, OUTPUT, NARROW)))


@inlined
def squashed(output: float) -> float:
    value: float = output / np.sqrt(ONE + output * output)
    return value
