"""Elo ratings that fit all the games together, by Bradley and Terry's model."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from parlour_server.arena.statistics import Z_95, Scores

ELO_OF_A_UNIT = 400 / math.log(10)
# As if each had also drawn one game with an average player. A perfect score then has a rating.
PRIOR_GAMES = 1
MOST_STEPS = 100


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def fit(count: int, results: Mapping[tuple[int, int], Scores]) -> list[Rating]:
    """`results` has the first's scores against the second. The ratings' mean is zero."""
    games, points = np.zeros((2, count + 1, count + 1))
    games[count, :count] = games[:count, count] = PRIOR_GAMES
    points += games / 2
    for (first, second), scores in results.items():
        games[first, second] = games[second, first] = scores.distinct
        points[first, second] = scores.distinct * scores.mean
        points[second, first] = scores.distinct * (1 - scores.mean)
    strengths = np.zeros(count + 1)  # The last is the average player's, and stays.
    for _ in range(MOST_STEPS):  # Newton's method.
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * (1 - expected)
        information = (np.diag(weights.sum(1)) - weights)[:count, :count]
        step = np.linalg.solve(information, (points - games * expected).sum(1)[:count])
        strengths[:count] += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-6:
            break
    centring = np.eye(count) - 1 / count
    errors = np.sqrt(np.diag(centring @ np.linalg.inv(information) @ centring))
    return [
        Rating(*(float(ELO_OF_A_UNIT * (strength + way * Z_95 * error)) for way in (0, -1, 1)))
        for strength, error in zip(centring @ strengths[:count], errors, strict=True)
    ]
