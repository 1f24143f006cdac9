"""The evaluation: a small network whose first layer is updated move by move.

All weights lie in one array, at the offsets below. It gives the side to move's prospects, from -1
to 1. `server/training/` makes the weights.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from parlour_server.ai.ultimate.compiled import inlined, lowest_bit
from parlour_server.ai.ultimate.features import GROUP_BITS, GROUPS

Floats = NDArray[np.float32]

WIDE, NARROW = 128, 16
SECOND = GROUPS * GROUP_BITS * WIDE  # Before it, a row of the first layer for each bit.
SECOND_BIAS = SECOND + NARROW * WIDE
OUTPUT = SECOND_BIAS + NARROW
OUTPUT_BIAS = OUTPUT + NARROW
WEIGHTS = OUTPUT_BIAS + 1

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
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
    changed = before ^ after
    while changed:
        start, sign = row_start(group, changed), ONE if changed & -changed & after else -ONE
        row = weights[start : start + WIDE]
        for i in range(WIDE):
            sums[i] += sign * row[i]
        changed &= changed - 1


@inlined
def finish(weights: Floats, sums: Floats, hidden: Floats) -> float:
    """The rest of the network. Leaves the two layers' outputs in `sums` and `hidden`."""
    for i in range(WIDE):
        sums[i] = max(sums[i], ZERO)
    total = weights[OUTPUT_BIAS]
    for unit in range(NARROW):
        row = weights[SECOND + unit * WIDE : SECOND + (unit + 1) * WIDE]
        weighed = weights[SECOND_BIAS + unit]
        for i in range(WIDE):
            weighed += row[i] * sums[i]
        hidden[unit] = max(weighed, ZERO)
        total += hidden[unit] * weights[OUTPUT + unit]
    value: float = total / np.sqrt(ONE + total * total)
    return value
