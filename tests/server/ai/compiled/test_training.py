import random

import numpy as np
import pytest

from parlour_protocol.games.ultimate import Move
from parlour_server.ai.ultimate import network as net
from parlour_server.ai.ultimate.bitboard import SIZE, position_of
from support.network import evaluate
from support.ultimate import GAME, after, random_game
from training.__main__ import train
from training.learning import PLACES, add_gradient, first_weights, mirror
from training.self_play import Lessons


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
