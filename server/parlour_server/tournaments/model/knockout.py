"""A seeded bracket, in which the winner of each tie goes on."""

from collections import defaultdict

from msgspec.structs import replace

from parlour_protocol.vocabulary import DecidedBy
from parlour_server.games.chance import Chance
from parlour_server.tournaments.model.record import Pairing, Tie, Tournament
from parlour_server.tournaments.model.round_robin import merits

MOST_GAMES = 6
RULES = (
    "It is seeded by rating, and the top seeds get any byes.",
    "A tie is two games, one on each side. While it is level, up to two more pairs are played, "
    "and then lots are drawn.",
)
_VERDICTS = {
    "lots": "The final was level after six games: lots decided it.",
    "walkover": "The final was a walkover.",
}


def bracket(entrants: int) -> tuple[Tie, ...]:
    """The first seed meets the last, and can meet the second only in the final."""
    seeds = [0]
    while len(seeds) < entrants:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    ties = [
        Tie(1, (high, low)) if low < entrants else Tie(1, (high, None), high, "bye")
        for high, low in zip(seeds[::2], seeds[1::2], strict=True)
    ]
    for round in range(2, len(seeds).bit_length()):
        ties += [Tie(round)] * (len(seeds) >> round)
    return tuple(ties)


def games_by_tie(tournament: Tournament) -> dict[int | None, list[Pairing]]:
    games = defaultdict(list)
    for pairing in tournament.pairings:
        games[pairing.tie].append(pairing)
    return games


def points_in(games: list[Pairing], entrant: int | None) -> float:
    return sum(g.score_of(entrant) for g in games if g.score is not None and entrant is not None)


def move_on(tournament: Tournament, chance: Chance) -> Tournament:
    """Decide each tie that can be, and pair whatever games follow."""
    entrants, ties = tournament.record.entrants, list(tournament.record.ties)
    games, pairings = games_by_tie(tournament), list(tournament.pairings)
    for number, tie in enumerate(ties):
        earlier = ties[2 * number - len(ties) - 1 :][:2] if tie.round > 1 else []
        if earlier:
            tie = replace(tie, sides=(earlier[0].winner, earlier[1].winner))
        is_idle = all(game.score is not None for game in games[number])
        if not tie.decided_by and is_idle and all(each.decided_by for each in earlier):
            there = [
                side for side in tie.sides if side is not None and not entrants[side].withdrawn
            ]
            if decision := _decide(there, games[number], chance):
                tie = Tie(tie.round, tie.sides, *decision)
            else:
                a, b = there
                pairings += Pairing(tie.round, a, b, number), Pairing(tie.round, b, a, number)
        ties[number] = tie
    tournament, final = replace(tournament, pairings=tuple(pairings)), ties[-1]
    if not final.decided_by:
        return tournament.with_record(ties=tuple(ties))
    champion = final.winner if final.winner in tournament.contenders() else None
    verdict = _VERDICTS.get(final.decided_by or "")
    return tournament.with_record(
        ties=tuple(ties), status="over", champion=champion, verdict=verdict
    )


def crown(tournament: Tournament, chance: Chance) -> Tournament:
    """Before the final is over: whoever has come furthest, and then has most points."""
    reached, points = furthest(tournament), [merit.points for merit in merits(tournament)]
    standing = {place: (reached[place], points[place]) for place in sorted(tournament.contenders())}
    level = [place for place, each in standing.items() if each == max(standing.values())]
    verdict = "Those who had come furthest were level: lots decided it." if level[1:] else None
    champion = chance.pick(level) if level[1:] else next(iter(level), None)
    return tournament.with_record(status="over", champion=champion, verdict=verdict)


def furthest(tournament: Tournament) -> dict[int | None, int]:
    """By entrant, the round that they have reached."""
    ties = tournament.record.ties
    return {side: tie.round + (side == tie.winner) for tie in ties for side in tie.sides}


def _decide(
    there: list[int], games: list[Pairing], chance: Chance
) -> tuple[int | None, DecidedBy] | None:
    if len(there) < 2:
        return next(iter(there), None), "walkover"
    a, b = there
    if lead := points_in(games, a) - points_in(games, b):
        return a if lead > 0 else b, "games"
    return (chance.pick([a, b]), "lots") if len(games) >= MOST_GAMES else None
