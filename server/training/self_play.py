"""Games of the engine against itself, which label positions with what its search found."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour_server.ai.ultimate import tree
from parlour_server.ai.ultimate.bitboard import (
    BY_BOARDS,
    FREE,
    GOES_ON,
    SIZE,
    TARGET,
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
SIMULATIONS_OF_A_PROOF = 1500
# Half of the games begin somewhere in an opening that was played with a much longer search.
SIMULATIONS_OF_AN_OPENING, PLIES_OF_AN_OPENING, GAMES_OF_AN_OPENING = 4000, 16, 100


class Lessons(NamedTuple):
    positions: NDArray[np.int16]
    values: Floats  # For the side to move.


def joined(parts: list[Lessons]) -> Lessons:
    return Lessons(
        np.concatenate([p.positions for p in parts]), np.concatenate([p.values for p in parts])
    )


def play_games(weights: Floats, by_boards: bool, games: int, seed: list[int]) -> Lessons:
    """The same games on any number of cores."""

    def play_some(first: int) -> Lessons:
        count = min(GAMES_OF_AN_OPENING, games - first)
        return _play_some(
            quantise(weights), by_boards, count, np.random.default_rng([*seed, first])
        )

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return joined(list(pool.map(play_some, range(0, games, GAMES_OF_AN_OPENING))))


def _play_some(network: Network, by_boards: bool, games: int, dice: np.random.Generator) -> Lessons:
    search, deep = (tree.new_tree(81 * (n + 2)) for n in (SIMULATIONS, SIMULATIONS_OF_AN_OPENING))
    positions = np.zeros((MOST_LESSONS_A_GAME, SIZE), np.int64)
    values, notes = np.zeros(len(positions), np.float32), np.zeros((3, len(positions)), np.int64)
    opening, found = _opening(deep, network, by_boards, dice), []
    for game in range(games):
        luck, errors = dice.random((2, 81)), dice.normal(0, WHIM, (81, 81))
        if game % 2:
            start = opening[dice.integers(len(opening))].copy()
        else:
            start = opening[0].copy()
            luck[0, : dice.integers(7)] = 0  # A random opening.
        plies, count = _play_game(
            search, network, TUNING, start, luck, errors, positions, values, notes
        )
        played, is_proven = notes[1, :plies], notes[2, :plies]
        _prove_the_end(deep, network, positions, values, played, is_proven)
        _look_back(values, played, is_proven, luck[0])
        found.append(Lessons(positions[:count].astype(np.int16), values[:count].copy()))
    return joined(found)


def _opening(
    search: tree.Tree, network: Network, by_boards: bool, dice: np.random.Generator
) -> list[Ints]:
    """The positions of a strong game's first plies, from the empty board on."""
    line = [np.zeros(SIZE, np.int64)]
    line[0][TARGET], line[0][BY_BOARDS] = FREE, by_boards
    for errors in dice.normal(0, WHIM, (PLIES_OF_AN_OPENING, 81)):
        tree.clear(search)
        tree.simulate(search, network, TUNING, line[-1], SIMULATIONS_OF_AN_OPENING)
        line.append(line[-1].copy())
        play(line[-1], *divmod(_best_move(search.nodes, errors), 9))
    return line


def _prove_the_end(
    search: tree.Tree,
    network: Network,
    positions: Ints,
    values: Floats,
    played: Ints,
    is_proven: Ints,
) -> None:
    """Back from the end, label each position with its exact result, until one is too hard."""
    for ply in np.flatnonzero(is_proven == 0)[::-1]:
        tree.clear(search)
        tree.simulate(search, network, TUNING, positions[played[ply]], SIMULATIONS_OF_A_PROOF)
        values[played[ply]] = -search.nodes[0]["value"]
        if search.nodes[0]["proof"] == GOES_ON:
            return
        is_proven[ply] = True


@compiled
def _look_back(values: Floats, played: Ints, is_proven: Ints, luck: NDArray[np.float64]) -> None:
    for ply in range(len(played) - 2, -1, -1):
        # What follows a random move says nothing of the position.
        if not is_proven[ply] and luck[ply] >= BLUNDERS:
            values[played[ply]] += HINDSIGHT * (-values[played[ply + 1]] - values[played[ply]])


@inlined
def _best_move(nodes: Nodes, errors: NDArray[np.float64]) -> int:
    move, best = 0, -9.0
    for index in range(nodes[0]["children"]):
        child = nodes[nodes[0]["first"] + index]
        if tree.merit(child) + errors[index] > best:
            move, best = child["move"], tree.merit(child) + errors[index]
    return move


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
) -> tuple[int, int]:
    """Returns how many plies there were, and how many lessons."""
    nodes, node_of, lesson_of, is_proven = search.nodes, notes[0], notes[1], notes[2]
    count, ply, result = 0, 0, GOES_ON
    while result == GOES_ON:
        tree.clear(search)
        tree.simulate(search, network, tuning, position, SIMULATIONS)
        copy_into(positions[count], position)
        lesson_of[ply], is_proven[ply] = count, nodes[0]["proof"] != GOES_ON
        count = _harvest(nodes, positions, values, node_of, count)
        move = _best_move(nodes, errors[ply])
        if luck[0, ply] < BLUNDERS:
            move = search.moves[int(luck[1, ply] * list_moves(position, search.moves))]
        result = play(position, move // 9, move % 9)
        ply += 1
    return ply, count
