"""All against all, once on each side: the schedule, the table and its tie-breaks."""

from typing import NamedTuple

from msgspec.structs import replace

from parlour_server.games.chance import Chance
from parlour_server.tournaments.model.record import Pairing, Tournament

TIE_BREAK = (
    "Equal points are split by the games between the tied (H2H), then by Sonneborn-Berger (S-B), "
    "and for the title by lots."
)
RULES = "Each pair plays twice, once on each side. A win is 1 point, and a draw a half.", TIE_BREAK
_VERDICTS = (
    None,
    "Level on points: the games between the tied decided it.",
    "Level on points and in the games between the tied: Sonneborn-Berger decided it.",
)
_BY_LOTS = "Level on points and on both tie-breaks: lots decided it."


class Merit(NamedTuple):
    """In the order in which they count."""

    points: float
    between: float  # The points taken from those who have as many.
    sonneborn_berger: float  # Each score, times all the points of the opponent that it came from.


def schedule(entrants: int) -> tuple[Pairing, ...]:
    """By the circle method: one stays put, and the others move round. An odd one sits out."""
    size, first_half = entrants + entrants % 2, []
    for turn in range(size - 1):
        circle = [size - 1, *((turn + step) % (size - 1) for step in range(size - 1))]
        for board in range(size // 2):
            x, o = circle[board], circle[-1 - board]
            if (board or turn) % 2:  # So that each changes sides from one round to the next.
                x, o = o, x
            if entrants not in (x, o):
                first_half.append(Pairing(turn + 1, x, o))
    return (*first_half, *(Pairing(p.round + size - 1, p.o, p.x) for p in first_half))


def merits(tournament: Tournament) -> list[Merit]:
    entrants = tournament.record.entrants
    taken = [[0.0] * len(entrants) for _ in entrants]
    for pairing in tournament.pairings:
        if pairing.score is not None:
            taken[pairing.x][pairing.o] += pairing.score_of(pairing.x)
            taken[pairing.o][pairing.x] += pairing.score_of(pairing.o)
    points = [sum(row) for row in taken]
    return [
        Merit(
            own,
            sum(score for score, theirs in zip(row, points, strict=True) if theirs == own),
            sum(score * theirs for score, theirs in zip(row, points, strict=True)),
        )
        for row, own in zip(taken, points, strict=True)
    ]


def move_on(tournament: Tournament, chance: Chance) -> Tournament:
    """After the last game, find the champion."""
    if any(pairing.score is None for pairing in tournament.pairings):
        return tournament
    return crown(tournament, chance)


def with_another_cycle(tournament: Tournament) -> Tournament:
    """All who are still in it meet twice more."""
    places = [place for place, each in enumerate(tournament.record.entrants) if not each.withdrawn]
    last = max(pairing.round for pairing in tournament.pairings)
    more = (Pairing(last + p.round, places[p.x], places[p.o]) for p in schedule(len(places)))
    return replace(tournament, pairings=(*tournament.pairings, *more))


def crown(tournament: Tournament, chance: Chance) -> Tournament:
    merit, level = merits(tournament), sorted(tournament.contenders())
    for index, verdict in enumerate(_VERDICTS):
        best = max((merit[place][index] for place in level), default=0)
        level = [place for place in level if merit[place][index] == best]
        if len(level) < 2:
            champion = next(iter(level), None)
            return tournament.with_record(status="over", champion=champion, verdict=verdict)
    return tournament.with_record(status="over", champion=chance.pick(level), verdict=_BY_LOTS)
