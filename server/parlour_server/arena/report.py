"""A match in words, or as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from msgspec import to_builtins

from parlour_protocol import contest
from parlour_server.arena.match import Match
from parlour_server.arena.pair import Pair, Played
from parlour_server.arena.statistics import Scores, elo
from parlour_server.notation.boards import NOTATIONS

LONGEST_NAME = 22
_RESULT_HEADS = "", "Won", "Drawn", "Lost", "Score", "95% interval", "Elo", "95% interval"
_SIDE_HEADS = "", "As X (W-D-L)", "As O (W-D-L)", "ms a move", "Longest", "Forfeits"


def _tally(games: Sequence[Played], place: int) -> tuple[int, int, int]:
    scores = Counter(each.score_of(place) for each in games)
    return scores[1], scores[0.5], scores[0]


def _games_of(match: Match, place: int) -> list[Played]:
    return [each for each in match.played if place in each.players]


def _score(games: Sequence[Played], place: int) -> float:
    return fmean(each.score_of(place) for each in games) if games else 0.0


def progress(match: Match) -> str:
    points, games = [0.0] * len(match.contestants), [0] * len(match.contestants)
    for pair in match.pairs.values():
        for score, count in pair.tally.items():
            for place, own in (pair.first, score), (pair.second, 1 - score):
                points[place] += own * count
                games[place] += count
    tallies = (f"{name} {points[i] / (games[i] or 1):.0%}" for i, name in enumerate(_labels(match)))
    total = "" if match.sprt else f" of {match.rounds * len(match.pairs):,}"
    return f"Game {len(match.played):,}{total}: {', '.join(tallies)}"


def fault(match: Match, played: Played) -> list[str]:
    assert played.fault is not None and played.winner is not None
    notation, loser = NOTATIONS[match.game.name], 1 - played.winner
    names = [match.contestants[place].name for place in played.players]
    legal = map(contest.to_grid, to_builtins(match.game.legal_moves(played.position)))
    return [
        f"{names[loser]} loses game {played.round} against {names[1 - loser]}: it {played.fault}.",
        f"Position: {notation.write_position(played.position)}",
        f"Moves, by board and cell: {' '.join(map(notation.write_move, played.moves)) or 'none'}",
        *[f"Legal, as row and column: {', '.join(legal)}"] * (played.reason == "illegal_move"),
        *["The end of its standard error:"] * bool(played.fault.errors),
        *(f"  {line}" for line in played.fault.errors),
    ]


def never_moved(match: Match) -> list[str]:
    return [
        f"Neither {match.contestants[pair.first].name} nor {match.contestants[pair.second].name} "
        "ever made a move, so their games are not scored."
        for pair in match.pairs.values()
        if pair.unscored
    ]


def table(match: Match) -> str:
    if not match.played:
        return "No game was finished."
    places = [place for place in range(len(match.contestants)) if _games_of(match, place)]
    if len(places) > 2:
        places.sort(key=lambda place: -_score(_games_of(match, place), place))
    labels = _labels(match)
    results = [_RESULT_HEADS, *((labels[place], *_result_row(match, place)) for place in places)]
    sides = [_SIDE_HEADS, *((labels[place], *_side_row(match, place)) for place in places)]
    games, distinct = len(match.played), sum(pair.distinct for pair in match.pairs.values())
    notes = [f"Distinct games: {distinct:,} of {games:,}."]
    notes[0] += " A repeated game makes no interval narrower." * (distinct < games)
    notes += [f"Spoilt by the machine, and played again: {match.spoilt:,}."] * bool(match.spoilt)
    notes += ["Each Elo figure is against all the others together."] * (len(places) > 2)
    verdicts = [_verdict(match, pair) for pair in match.pairs.values() if pair.played]
    return "\n".join([*_aligned(results), "", *_aligned(sides), "", *notes, *verdicts])


def as_json(match: Match) -> dict[str, Any]:
    names, players = [each.name for each in match.contestants], []
    for place, name in enumerate(names):
        wins, draws, losses = _tally(games := _games_of(match, place), place)
        players.append(
            {
                "name": name,
                "wins": wins,
                "draws": draws,
                "losses": losses,
                "score": _score(games, place),
            }
        )
    return {
        "players": players,
        "pairs": [
            {
                "players": [names[pair.first], names[pair.second]],
                "games": len(pair.played),
                "distinct": pair.distinct,
                "stronger": None if (best := match.stronger(pair)) is None else names[best],
            }
            for pair in match.pairs.values()
        ],
        "games": [
            {
                "players": [names[place] for place in each.players],
                "winner": None if each.winner is None else names[each.players[each.winner]],
                "reason": each.reason,
                "moves": to_builtins(each.moves),
            }
            for each in sorted(match.played, key=lambda each: (each.round, sorted(each.players)))
        ],
    }


def _labels(match: Match) -> list[str]:
    """The names, cut short as far as they can still be told apart."""
    names = [each.name for each in match.contestants]
    short = [
        name if len(name) <= LONGEST_NAME else f"...{name[3 - LONGEST_NAME :]}" for name in names
    ]
    return short if len(set(map(str.casefold, short))) == len(short) else names


def _result_row(match: Match, place: int) -> tuple[str, ...]:
    games, evidence = _games_of(match, place), Scores()
    for places, pair in match.pairs.items():
        if place in places:
            pair.add_samples(place, evidence)
    low, high = evidence.interval()
    return (
        *map(str, _tally(games, place)),
        *(f"{_score(games, place):.1%}", f"{low:.1%} to {high:.1%}"),
        *(f"{elo(evidence.mean):+.0f}", f"{elo(low):+.0f} to {elo(high):+.0f}"),
    )


def _side_row(match: Match, place: int) -> tuple[str, ...]:
    seats = [(each, each.players.index(place)) for each in _games_of(match, place)]
    by_side = ([each for each, seat in seats if seat == side] for side in (0, 1))
    forfeits = sum(each.winner == 1 - seat and each.reason != "won" for each, seat in seats)
    turns = max(1, forfeits + sum((len(each.moves) + 1 - seat) // 2 for each, seat in seats))
    return (
        *("-".join(map(str, _tally(games, place))) for games in by_side),
        f"{1000 * sum(each.seconds[seat] for each, seat in seats) / turns:.1f}",
        f"{1000 * max(each.longest[seat] for each, seat in seats):.0f}",
        str(forfeits),
    )


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def _verdict(match: Match, pair: Pair) -> str:
    first, second = (match.contestants[place].name for place in (pair.first, pair.second))
    (low, high), verdict = match.sprt or (-1, 1), pair.verdict()
    for place in (pair.first, pair.second):
        games = pair.played.values()
        if all(len(each.moves) <= each.players.index(place) for each in games):
            return f"{match.contestants[place].name} never made a move, and forfeited its games."
    if verdict is None:
        why = "their games only repeat" if pair.is_settled else "it needs more games"
        return f"No difference was found between {first} and {second}. SPRT is undecided: {why}."
    if verdict == "level":
        return f"No difference was found between {first} and {second}."
    if low < 0 < high:
        return f"{first} is {'stronger' if verdict == 'high' else 'weaker'} than {second}."
    near, far = (high, low) if verdict == "high" else (low, high)
    return f"{first}'s Elo over {second} is nearer {near:+g} than {far:+g}."
