"""The ultimate network in plain NumPy, to check the compiled one against."""

import numpy as np

from parlour_server.ai.ultimate import network as net
from parlour_server.ai.ultimate.bitboard import MOVER
from parlour_server.ai.ultimate.features import GROUPS, group_bits


def evaluate(weights, position):
    groups = [group_bits(position, position[MOVER], group) for group in range(GROUPS)]
    inputs = np.array([bits >> bit & 1 for bits in groups for bit in range(64)], np.float64)
    first = np.maximum(inputs @ weights[: net.SECOND].reshape(-1, net.WIDE), 0)
    second = first @ weights[net.SECOND : net.SECOND_BIAS].reshape(-1, net.NARROW)
    second = np.maximum(second + weights[net.SECOND_BIAS : net.OUTPUT], 0)
    total = second @ weights[net.OUTPUT : net.OUTPUT_BIAS] + weights[net.OUTPUT_BIAS]
    return total / np.sqrt(1 + total**2)
