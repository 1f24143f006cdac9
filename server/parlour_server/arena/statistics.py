"""What a run of scores says. A score is from 0 to 1, for a game or for two from one opening."""

import math
from collections.abc import Sequence
from statistics import fmean, pvariance

Z_95 = 1.96
SPRT_BOUND = math.log(0.95 / 0.05)  # Either answer is wrong once in twenty.


def interval(scores: Sequence[float]) -> tuple[float, float]:
    """Wilson's, which holds near 0 and 1 too, with the lower variance that draws give."""
    mean, variance = fmean(scores), pvariance(scores)
    count = len(scores) * (mean * (1 - mean) / variance if variance else 1)
    centre = mean + Z_95**2 / (2 * count)
    reach = Z_95 * math.sqrt(mean * (1 - mean) / count + (Z_95 / (2 * count)) ** 2)
    low, high = ((centre + way * reach) / (1 + Z_95**2 / count) for way in (-1, 1))
    return (low if mean else 0.0), (high if mean < 1 else 1.0)


def elo(score: float) -> float:
    return (
        400 * math.log10(score / (1 - score))
        if 0 < score < 1
        else math.copysign(math.inf, score - 0.5)
    )


def sprt(scores: Sequence[float], low_elo: float, high_elo: float) -> bool | None:
    """Whether the difference is `high_elo` or more, and not `low_elo` or less.

    None: not yet known.
    """
    padded = [*scores, 0, 1]  # Or a run of equal scores would have no variance.
    low, high = (1 / (1 + 10 ** (-difference / 400)) for difference in (low_elo, high_elo))
    mean, count = fmean(padded), len(padded)
    variance = fmean(score * score for score in padded) - mean * mean
    evidence = count * (high - low) * (2 * mean - low - high) / (2 * variance)
    return evidence > 0 if abs(evidence) >= SPRT_BOUND else None
