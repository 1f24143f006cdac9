"""A seeded bracket, in which the winner of each tie goes on."""

from collections import defaultdict

from msgspec.structs import replace

from parlour_protocol.vocabulary import DecidedBy
from parlour_server.games.chance import Chance
from parlour_server.tournament.record import Pairing, Tie, Tournament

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
        if tie.round > 1:
            earlier = 2 * number - len(ties) - 1
            tie = replace(tie, sides=(ties[earlier].winner, ties[earlier + 1].winner))
        a, b = tie.sides
        is_idle = all(game.score is not None for game in games[number])
        if tie.winner is None and a is not None and b is not None and is_idle:
            if decision := _decide(tournament, a, b, games[number], chance):
                tie = Tie(tie.round, tie.sides, *decision)
            else:
                pairings += Pairing(tie.round, a, b, number), Pairing(tie.round, b, a, number)
        ties[number] = tie
    tournament, final = replace(tournament, pairings=tuple(pairings)), ties[-1]
    if final.winner is None:
        return tournament.with_record(ties=tuple(ties))
    champion = None if entrants[final.winner].withdrawn else final.winner
    verdict = _VERDICTS.get(final.decided_by or "")
    return tournament.with_record(
        ties=tuple(ties), status="over", champion=champion, verdict=verdict
    )


def _decide(
    tournament: Tournament, a: int, b: int, games: list[Pairing], chance: Chance
) -> tuple[int, DecidedBy] | None:
    entrants = tournament.record.entrants
    if entrants[a].withdrawn or entrants[b].withdrawn:
        return b if entrants[a].withdrawn else a, "walkover"
    if lead := points_in(games, a) - points_in(games, b):
        return a if lead > 0 else b, "games"
    return (chance.pick([a, b]), "lots") if len(games) >= MOST_GAMES else None
