"""The network in 16-bit integers, for the search.

A search meets the same few small boards again and again. So the first layer's sum for a whole group
of bits is kept in a cache, and a move changes the total by two to four such rows.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour_server.ai.ultimate import network as net
from parlour_server.ai.ultimate.bitboard import CLOSED, Ints
from parlour_server.ai.ultimate.compiled import lowest_bit, unlisted, within
from parlour_server.ai.ultimate.features import board_bits
from parlour_server.ai.ultimate.network import NARROW, WIDE, Floats
from parlour_server.ai.ultimate.vectors import (
    Vector,
    as_floats,
    load,
    positive_lanes,
    relu,
    spread,
    store,
    total,
    weigh_pair,
)

SCALE = 1024  # Of both layers. A sum of the first may reach 32 before it overflows.
SLOT_BITS = 11  # 2,048 rows, in 1 MB.
STIR = 0x2545F4914F6CDD1D
_PAIRED = 2 * NARROW
Shorts = NDArray[np.int16]


class Network(NamedTuple):
    """For one thread at a time."""

    first: Shorts
    second: Shorts  # For each two units of the first layer: their weights, side by side.
    rest: Floats  # The second layer's biases, the output's weights, and its bias.
    rows: Shorts
    keys: Ints  # Of the cached rows.
    active: NDArray[np.int32]  # The first layer's output, two units to a number.


def quantise(weights: Floats) -> Network:
    whole = np.rint(weights[: net.SECOND_BIAS] * SCALE).astype(np.int16)
    second = whole[net.SECOND :].reshape(WIDE // 2, 2, NARROW).transpose(0, 2, 1).ravel()
    scales = [SCALE**2] * NARROW + [SCALE**-2] * NARROW + [1]
    rest = weights[net.SECOND_BIAS :] * np.array(scales, np.float32)
    rows, keys = np.zeros(WIDE << SLOT_BITS, np.int16), np.zeros(1 << SLOT_BITS, np.int64)
    active = np.zeros(WIDE // 2, np.int32)
    parts: list[NDArray[Any]] = [whole[: net.SECOND], second, rest, rows, keys, active]
    return Network._make(map(aligned, parts))


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """On a cache line, since a load that straddles two costs double."""
    memory = np.empty(array.nbytes + 64, np.uint8)
    copy = memory[-memory.ctypes.data % 64 :][: array.nbytes].view(array.dtype)
    copy[:] = array
    return copy


@within
def stirred(group: int, bits: int) -> int:
    """A key that is all but unique, with its high bits well mixed."""
    key = (bits ^ (group + 1) * STIR) * STIR
    return (key ^ key >> 29 & (1 << 35) - 1) * STIR


@within
def board_key(position: Ints, side: int, board: int) -> int:
    """What a closed board holds no longer matters."""
    marks = position[9 * side + board] | position[9 - 9 * side + board] << 9
    return stirred(board, -1 if position[CLOSED] >> board & 1 else marks)


@unlisted
def _fill(first: Shorts, rows: Shorts, start: int, group: int, bits: int) -> None:
    sums = spread(np.int16(0), WIDE)
    while bits:
        sums = sums + load(first, net.row_start(group, bits), WIDE)
        bits &= bits - 1
    store(rows, start, sums)


@within
def group_row(network: Network, group: int, bits: int) -> Vector:
    key = stirred(group, bits)
    slot = key >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1
    if network.keys[slot] != key:
        network.keys[slot] = key
        _fill(network.first, network.rows, slot * WIDE, group, bits)
    return load(network.rows, slot * WIDE, WIDE)


@within
def board_row(network: Network, position: Ints, side: int, board: int) -> Vector:
    """The same, but a board's bits are worked out only if its row is not cached."""
    key = board_key(position, side, board)
    slot = key >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1
    if network.keys[slot] != key:
        network.keys[slot] = key
        _fill(network.first, network.rows, slot * WIDE, board, board_bits(position, side, board))
    return load(network.rows, slot * WIDE, WIDE)


@within
def _second_layer(network: Network, start: int) -> Vector:
    """From 64 pairs of the first layer's units. Most are zero, and are passed over."""
    sums, pairs = spread(np.int32(0), NARROW), positive_lanes(load(network.active, start, 64))
    while pairs:
        pair = start + lowest_bit(pairs) & WIDE // 2 - 1
        sums = sums + weigh_pair(
            network.active[pair], load(network.second, pair * _PAIRED, _PAIRED)
        )
        pairs &= pairs - 1
    return sums


@within
def evaluate(network: Network, sums: Vector) -> float:
    store(network.active, 0, relu(sums))
    second = _second_layer(network, 0) + _second_layer(network, 64)  # The two can overlap in time.
    hidden = relu(as_floats(second) + load(network.rest, 0, NARROW))
    return net.squashed(network.rest[_PAIRED] + total(hidden * load(network.rest, NARROW, NARROW)))
