import random

import numpy as np
import pytest

from parlour_protocol.games.ultimate import Move
from parlour_server.ai.ultimate import network as net
from parlour_server.ai.ultimate.bitboard import (
    CLOSED,
    COUNT,
    DRAWS,
    GOES_ON,
    HAS_LINE,
    LOSES,
    SIZE,
    WINS,
    list_moves,
    play,
    position_of,
)
from parlour_server.ai.ultimate.features import board_bits
from support.network import evaluate
from support.ultimate import GAME, after, random_game
from training.__main__ import train
from training.learning import PLACES, add_gradient, first_weights, mirror
from training.self_play import Lessons, play_games


def bits(position):
    return position_of(GAME.view(position, None), position.mover)


def test_a_mirrored_position_is_that_of_the_mirrored_game():
    played, images = list(random_game(random.Random(1)))[1:45], set()
    for symmetry, places in enumerate(PLACES):
        position, image = after(""), np.zeros(SIZE, np.int64)
        for original in played:
            move = Move(
                *(int(places[place - 1]) + 1 for place in (original.last.board, original.last.cell))
            )
            position, _ = GAME.play(position, move)
            mirror(bits(original).astype(np.int16), symmetry, image)
            assert list(image) == list(bits(position))
        images.add(position)
    assert len(images) == 8


def test_the_gradient_is_the_slope_of_the_error():
    position, weights = bits(list(random_game(random.Random(1)))[40]), first_weights("draw")
    lessons = Lessons(position[None].astype(np.int16), np.array([0.7], np.float32))
    gradient, layers = np.zeros_like(weights), np.zeros((3, net.WIDE), np.float32)
    add_gradient(
        weights, lessons, np.array([0]), gradient, layers, np.zeros((2, SIZE), np.int64), 0.0
    )
    nudge = np.random.default_rng(0).normal(0, 1e-7, net.WEIGHTS)
    below, above = ((evaluate(weights + way * nudge, position) - 0.7) ** 2 / 2 for way in (-1, 1))
    assert gradient @ nudge == pytest.approx((above - below) / 2, rel=1e-3)


def test_a_run_that_is_resumed_ends_with_the_same_weights(tmp_path):
    whole = train(tmp_path / "whole", "boards", 2, games=4, batches=3, seed=5)
    first = train(tmp_path / "resumed", "boards", 1, games=4, batches=3, seed=5)
    assert np.array_equal(
        train(tmp_path / "resumed", "boards", 2, games=4, batches=3, seed=5), whole
    )
    assert not np.array_equal(first, whole)


def test_self_play_labels_the_end_of_a_game_with_its_true_result():
    def result(position):
        moves, found = np.zeros(81, np.int64), []
        for move in moves[: list_moves(position, moves)]:
            did = play(child := position.copy(), *divmod(move, 9))
            found.append(-result(child) if did == GOES_ON else {WINS: 1, DRAWS: 0, LOSES: -1}[did])
        return max(found)

    def cells_left(position):
        open_boards = (board for board in range(9) if not position[CLOSED] >> board & 1)
        return sum(9 - COUNT[position[board] | position[9 + board]] for board in open_boards)

    lessons = play_games(first_weights("boards"), True, 30, [1])
    late = [(p.astype(np.int64), v) for p, v in zip(*lessons, strict=True) if cells_left(p) <= 8]
    # A position that was only looked at, and never played, need not have been proven.
    assert len(late) > 5 and all(abs(result(position) - value) < 0.1 for position, value in late)


def test_a_board_s_progress_is_what_its_cells_allow():
    def threats(mine, theirs):
        empty = [1 << cell for cell in range(9) if not (mine | theirs) >> cell & 1]
        return sum(HAS_LINE[mine | cell] for cell in empty), empty

    for position in list(random_game(random.Random(2)))[1:]:
        state = bits(position)
        for board in (b for b in range(9) if not state[CLOSED] >> b & 1):
            mine, theirs = state[board], state[9 + board]
            now, empty = threats(mine, theirs)
            most = max(threats(mine | cell, theirs)[0] for cell in empty)
            progress = int(board_bits(state, 0, board) >> 40 & 127).bit_length() - 1
            wanted = (
                {6} if now > 1 else {4, 5} if now else {3} if most > 1 else {1, 2} if most else {0}
            )
            assert progress in (wanted if mine | theirs else {-1})
