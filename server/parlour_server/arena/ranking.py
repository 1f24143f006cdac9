"""Each contestant's figures, from which every report is written."""

from collections import Counter
from dataclasses import dataclass, field

from parlour_server.arena.match import Match
from parlour_server.arena.ratings import Rating, fit
from parlour_server.arena.statistics import Scores, elo


@dataclass
class Row:
    place: int  # Among the contestants.
    name: str
    by_side: tuple[Counter[float], Counter[float]] = field(
        default_factory=lambda: (Counter(), Counter())
    )
    evidence: Scores = field(default_factory=Scores)
    rating: Rating = Rating(0, 0, 0)  # noqa: RUF009  # It cannot change.
    forfeits: int = 0
    turns: int = 0
    seconds: float = 0
    longest: float = 0

    def tally(self, *seats: int) -> list[int]:
        """Won, drawn and lost: on these sides, or on both."""
        return [sum(self.by_side[seat][score] for seat in seats or (0, 1)) for score in (1, 0.5, 0)]

    @property
    def score(self) -> float:
        wins, draws, _ = tally = self.tally()
        return (wins + draws / 2) / (sum(tally) or 1)


def rows_of(match: Match) -> list[Row]:
    """In the contestants' order."""
    rows = [Row(place, each.name) for place, each in enumerate(match.contestants)]
    for played in match.played:
        for seat, row in enumerate(rows[place] for place in played.players):
            has_forfeited = played.winner == 1 - seat and played.reason != "won"
            row.by_side[seat][played.score_of(row.place)] += 1
            row.forfeits += has_forfeited
            row.turns += has_forfeited + (len(played.moves) + 1 - seat) // 2
            row.seconds += played.seconds[seat]
            row.longest = max(row.longest, played.longest[seat])
    pairs = [pair for pair in match.pairs.values() if pair.played]
    for pair in pairs:
        for place in pair.first, pair.second:
            pair.add_samples(place, rows[place].evidence)
    if len(rows) > 2:
        results = {(p.first, p.second): p.add_samples(p.first, Scores()) for p in pairs}
        for row, rating in zip(rows, fit(len(rows), results), strict=True):
            row.rating = rating
    elif pairs:
        for row in rows:
            row.rating = Rating(*map(elo, (row.evidence.mean, *row.evidence.interval())))
    return rows


def ranking(match: Match) -> list[Row]:
    """Those who have played: the best first."""
    rows = [row for row in rows_of(match) if row.evidence.count]
    return sorted(rows, key=lambda row: -round(row.rating.elo, 3))
