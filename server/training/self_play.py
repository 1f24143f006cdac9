"""Games of the engine against itself, which label positions with what its search found."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour_server.ai.ultimate import tree
from parlour_server.ai.ultimate.bitboard import (
    BY_BOARDS,
    FREE,
    GOES_ON,
    LOSES,
    SIZE,
    TARGET,
    WINS,
    Ints,
    copy_into,
    list_moves,
    play,
)
from parlour_server.ai.ultimate.compiled import compiled, inlined
from parlour_server.ai.ultimate.network import Floats
from parlour_server.ai.ultimate.nodes import Nodes
from parlour_server.ai.ultimate.quantised import Network, quantise

SIMULATIONS = 200
# Early positions differ by hundredths. A wide root or a large mean's share averages that away.
TUNING = tree.Tuning(root=2.0, mean_share=0.3, early_mean_share=0.3)
LEAST_VISITS = 100  # A node searched this often is a lesson too, though it was never played.
HINDSIGHT = 0.9  # How much a played position's label leans on what followed it.
BLUNDERS = 0.025  # The share of random moves, so that bad positions are learned as well.
WHIM = 0.015
MOST_LESSONS_A_GAME = 81 * 60


class Lessons(NamedTuple):
    positions: NDArray[np.int16]
    values: Floats  # For the side to move.


def play_games(weights: Floats, by_boards: bool, games: int, seed: list[int]) -> Lessons:
    network = quantise(weights)
    dice, search = np.random.default_rng(seed), tree.new_tree(81 * (SIMULATIONS + 2))
    positions = np.zeros((MOST_LESSONS_A_GAME, SIZE), np.int64)
    values, notes = np.zeros(len(positions), np.float32), np.zeros((2, len(positions)), np.int64)
    found = []
    for _ in range(games):
        start = np.zeros(SIZE, np.int64)
        start[TARGET], start[BY_BOARDS] = FREE, by_boards
        luck, errors = dice.random((2, 81)), dice.normal(0, WHIM, (81, 81))
        luck[0, : dice.integers(7)] = 0  # A random opening.
        count = _play_game(search, network, TUNING, start, luck, errors, positions, values, notes)
        found.append((positions[:count].astype(np.int16), values[:count].copy()))
    return Lessons(np.concatenate([p for p, _ in found]), np.concatenate([v for _, v in found]))


@inlined
def _harvest(nodes: Nodes, positions: Ints, values: Floats, node_of: Ints, first: int) -> int:
    """Add the well-searched nodes under the root, which is lesson `first`. Returns the count."""
    node_of[first], at, end = 0, first, first + 1
    while at < end:
        node = nodes[node_of[at]]
        values[at] = -node["value"]
        for index in range(node["first"], node["first"] + node["children"]):
            child = nodes[index]
            if child["visits"] >= LEAST_VISITS and child["children"] and end < first + 60:
                copy_into(positions[end], positions[at])
                play(positions[end], child["move"] // 9, child["move"] % 9)
                node_of[end] = index
                end += 1
        at += 1
    return end


@compiled
def _play_game(
    search: tree.Tree,
    network: Network,
    tuning: tree.Tuning,
    position: Ints,
    luck: NDArray[np.float64],
    errors: NDArray[np.float64],
    positions: Ints,
    values: Floats,
    notes: Ints,
) -> int:
    nodes, node_of, lesson_of = search.nodes, notes[0], notes[1]
    count, ply, result = 0, 0, GOES_ON
    while result == GOES_ON:
        tree.clear(search)
        tree.simulate(search, network, tuning, position, SIMULATIONS)
        copy_into(positions[count], position)
        lesson_of[ply] = count
        count = _harvest(nodes, positions, values, node_of, count)

        move, best = 0, -9.0
        for index in range(nodes[0]["children"]):
            child = nodes[nodes[0]["first"] + index]
            if tree.merit(child) + errors[ply, index] > best:
                move, best = child["move"], tree.merit(child) + errors[ply, index]
        if luck[0, ply] < BLUNDERS:
            move = search.moves[int(luck[1, ply] * list_moves(position, search.moves))]
        result = play(position, move // 9, move % 9)
        ply += 1

    later = -1.0 if result == WINS else 1.0 if result == LOSES else 0.0
    for back in range(ply - 1, -1, -1):
        lesson = lesson_of[back]
        if luck[0, back] >= BLUNDERS:  # What follows a random move says nothing of the position.
            values[lesson] += HINDSIGHT * (-later - values[lesson])
        later = values[lesson]
    return count
