"""What a run of scores says. A score is from 0 to 1, for a game or for two from one opening."""

import math
from dataclasses import dataclass
from typing import Literal

Z_95 = 1.96
WRONG = 0.04  # How often a verdict may be. Under one in twenty, as the test is approximate.

Verdict = Literal["low", "level", "high"]


@dataclass
class Scores:
    """Only their sums, so that a verdict takes no longer as a match goes on.

    All count towards the mean, which leaving out the repeats would bend. Only the distinct ones
    count towards how sure it is.
    """

    count: int = 0
    distinct: int = 0
    total: float = 0
    squares: float = 0
    above: int = 0  # How many are above a half,
    below: int = 0  # and below.

    def add(self, score: float, is_distinct: bool = True) -> None:
        self.count += 1
        self.distinct += is_distinct
        self.total += score
        self.squares += score * score
        self.above += score > 0.5
        self.below += score < 0.5

    @property
    def mean(self) -> float:
        return self.total / self.count

    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds near 0 and 1 too, with the lower variance that draws give."""
        mean, variance = self.mean, self.squares / self.count - self.mean**2
        count = self.distinct * (mean * (1 - mean) / variance if variance > 1e-9 else 1)
        centre = mean + Z_95**2 / (2 * count)
        reach = Z_95 * math.sqrt(mean * (1 - mean) / count + (Z_95 / (2 * count)) ** 2)
        low, high = ((centre + way * reach) / (1 + Z_95**2 / count) for way in (-1, 1))
        return (low if mean else 0.0), (high if mean < 1 else 1.0)

    def verdict(self) -> Verdict:
        """Of a match of fixed length. With many draws the interval alone would be too bold."""
        share = self.distinct / (self.count or 1)
        lead, decided = share * (self.above - self.below), share * (self.above + self.below)
        if abs(lead) - 1 <= Z_95 * math.sqrt(decided):  # The sign test.
            return "level"
        low, high = self.interval()
        return "high" if low > 0.5 else "low" if high < 0.5 else "level"

    def evidence(self, for_elo: float, against_elo: float) -> float:
        """The log of how much likelier they are under one difference than under the other."""
        one, other = (1 / (1 + 10 ** (-elo / 400)) for elo in (for_elo, against_elo))
        # With a win and a loss more, or equal scores would have no variance.
        count, share = self.distinct + 2, self.distinct / self.count
        mean = (share * self.total + 1) / count
        variance = (share * self.squares + 1) / count - mean * mean
        return count * (one - other) * (2 * mean - one - other) / (2 * variance)


class Sprt:
    """Wald's sequential test. If zero lies between the two differences, each is set against it."""

    def __init__(self, low_elo: float, high_elo: float) -> None:
        self.verdict: Verdict | None = None
        self._open: dict[Verdict, tuple[float, float]] = {"high": (high_elo, low_elo)}
        self._otherwise: Verdict = "low"
        if low_elo < 0 < high_elo:
            self._open, self._otherwise = {"high": (high_elo, 0), "low": (low_elo, 0)}, "level"
        false_alarm = WRONG / len(self._open)
        self._accept = math.log((1 - WRONG) / false_alarm)
        self._reject = math.log(WRONG / (1 - false_alarm))

    def look_at(self, scores: Scores) -> None:
        for claim, elos in list(self._open.items()):
            if (evidence := scores.evidence(*elos)) >= self._accept:
                self.verdict = self.verdict or claim
            elif evidence <= self._reject:
                del self._open[claim]
        if not self._open:
            self.verdict = self.verdict or self._otherwise


def elo(score: float) -> float:
    if 0 < score < 1:
        return 400 * math.log10(score / (1 - score))
    return math.copysign(math.inf, score - 0.5)
