"""The games of two contestants, and what they show."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from parlour_server.arena.statistics import Scores, Sprt, Verdict
from parlour_system.program import Misbehaved

GAMES_WITH_NO_MOVE = 4  # Then a pair is given up.
REPEATS_IN_A_ROW = 200  # Then a sequential test is given up.


@dataclass
class Played:
    round: int  # Its number among the games of these two, from 1.
    players: tuple[int, int]  # X and O, as places among the contestants.
    moves: list[Any] = field(default_factory=list)
    position: Any = None  # The last.
    winner: int | None = None  # A seat.
    reason: str = "draw"
    seconds: list[float] = field(default_factory=lambda: [0.0, 0.0])  # By seat, in all,
    longest: list[float] = field(default_factory=lambda: [0.0, 0.0])  # and for one move.
    fault: Misbehaved | None = None
    fatal_input: str = ""  # All that the one at fault was sent.
    transcript: bytes = b""  # Packed, and only if it is wanted.

    def score_of(self, place: int) -> float:
        return 0.5 if self.winner is None else float(self.players[self.winner] == place)


class Pair:
    def __init__(self, first: int, second: int, has_openings: bool, sprt: Sprt | None) -> None:
        self.first, self.second = first, second
        self.played: dict[int, Played] = {}  # By round.
        self.unscored: list[Played] = []  # Until one of the two has made a move.
        self.tally = Counter[float]()  # Of the first's scores.
        self.sprt = sprt
        self._has_openings = has_openings
        self._seen: set[object] = set()
        self._repeats = 0
        self._samples: dict[int, list[float]] = {}  # By opening, or by round.
        self._distinct_samples: set[int] = set()
        self._whole_samples = Scores()

    @property
    def distinct(self) -> int:
        return len(self._seen)

    @property
    def is_settled(self) -> bool:
        """Whether more games would be of no use."""
        is_known = self.sprt and (self.sprt.verdict or self._repeats >= REPEATS_IN_A_ROW)
        return bool(is_known) or len(self.unscored) >= GAMES_WITH_NO_MOVE

    def sides(self, round: int) -> tuple[int, int]:
        """By turns, as in any game that is on record, whichever of them is named first now."""
        known = next(iter(self.played.values()), Played(1, (self.first, self.second)))
        x, o = known.players
        return (x, o) if (round - known.round) % 2 == 0 else (o, x)

    def add(self, played: Played, is_walkover: bool) -> list[Played]:
        """Returns the games that count from now on."""
        if played.round in self.played:
            return []
        self.unscored.append(played)
        if not (self.played or played.moves or is_walkover):
            return []
        counted, self.unscored = self.unscored, []
        for game in counted:
            self._count(game)
        return counted

    def add_samples(self, place: int, to: Scores) -> Scores:
        """Two games from one opening are not independent, so they make one."""
        for key, scores in self._samples.items():
            own = fmean(scores) if place == self.first else 1 - fmean(scores)
            to.add(own, key in self._distinct_samples)
        return to

    def verdict(self) -> Verdict | None:
        """`high` is in the first's favour. None: a sequential test has not come to one."""
        return self.sprt.verdict if self.sprt else self.add_samples(self.first, Scores()).verdict()

    def _count(self, played: Played) -> None:
        round, score = played.round, played.score_of(self.first)
        self.played[round] = played
        self.tally[score] += 1
        key, partner = round, round
        if self._has_openings:
            key, partner = (round + 1) // 2, round + 1 if round % 2 else round - 1
        self._samples.setdefault(key, []).append(score)
        self._repeats += 1
        if (game := (played.players, tuple(played.moves))) not in self._seen:
            self._seen.add(game)
            self._distinct_samples.add(key)
            self._repeats = 0
        if self.sprt and partner in self.played:
            self._whole_samples.add(fmean(self._samples[key]), key in self._distinct_samples)
            self.sprt.look_at(self._whole_samples)
