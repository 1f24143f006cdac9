"""A match in words, or as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from msgspec import to_builtins

from parlour_protocol import contest
from parlour_server.arena.match import Match, Played
from parlour_server.arena.statistics import elo, interval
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
    names = [_short(each.name, 18) for each in match.contestants]
    tallies = (f"{name} {_score(_games_of(match, i), i):.0%}" for i, name in enumerate(names))
    total = "" if match.sprt else f" of {match.rounds * len(match.pairs):,}"
    return f"Game {len(match.played):,}{total}: {', '.join(tallies)}"


def fault(match: Match, played: Played) -> str:
    """In one line, if that program has already failed in the very same way."""
    assert played.fault is not None and played.winner is not None
    notation, loser = NOTATIONS[match.game.name], 1 - played.winner
    names = [match.contestants[place].name for place in played.players]
    legal = map(contest.to_grid, to_builtins(match.game.legal_moves(played.position)))
    lines = [
        f"{names[loser]} loses game {played.round} against {names[1 - loser]}: it {played.fault}.",
        f"Position: {notation.write_position(played.position)}",
        f"Moves, by board and cell: {' '.join(map(notation.write_move, played.moves)) or 'none'}",
        *[f"Legal, as row and column: {', '.join(legal)}"] * (played.reason == "illegal_move"),
        *["The end of its standard error:"] * bool(played.fault.errors),
        *(f"  {line}" for line in played.fault.errors),
    ]
    is_repeat = sum(_failure(each) == _failure(played) for each in match.played) > 1
    return lines[0] if is_repeat else "\n  ".join(lines)


def _failure(played: Played) -> object:
    if played.fault and played.winner is not None:
        return played.players[1 - played.winner], str(played.fault), played.fault.errors
    return None


def table(match: Match) -> str:
    if not match.played:
        return "No game was finished."
    places = [place for place in range(len(match.contestants)) if _games_of(match, place)]
    if len(places) > 2:
        places.sort(key=lambda place: -_score(_games_of(match, place), place))
    results = [_RESULT_HEADS, *(_result_row(match, place) for place in places)]
    sides = [_SIDE_HEADS, *(_side_row(match, place) for place in places)]
    notes = ["Each Elo figure is against all the others together."] * (len(places) > 2)
    return "\n".join([*_aligned(results), "", *_aligned(sides), *notes, *_verdicts(match)])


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


def _short(name: str, longest: int = LONGEST_NAME) -> str:
    return name if len(name) <= longest else f"...{name[3 - longest :]}"


def _result_row(match: Match, place: int) -> tuple[str, ...]:
    games = _games_of(match, place)
    score, (low, high) = _score(games, place), interval(match.scores(place))
    return (
        _short(match.contestants[place].name),
        *map(str, _tally(games, place)),
        *(f"{score:.1%}", f"{low:.1%} to {high:.1%}"),
        *(f"{elo(score):+.0f}", f"{elo(low):+.0f} to {elo(high):+.0f}"),
    )


def _side_row(match: Match, place: int) -> tuple[str, ...]:
    seats = [(each, each.players.index(place)) for each in _games_of(match, place)]
    by_side = ([each for each, seat in seats if seat == side] for side in (0, 1))
    forfeits = sum(each.winner == 1 - seat and each.reason != "won" for each, seat in seats)
    turns = max(1, forfeits + sum((len(each.moves) + 1 - seat) // 2 for each, seat in seats))
    return (
        _short(match.contestants[place].name),
        *("-".join(map(str, _tally(games, place))) for games in by_side),
        f"{1000 * sum(each.seconds[seat] for each, seat in seats) / turns:.1f}",
        f"{1000 * max(each.longest[seat] for each, seat in seats):.0f}",
        str(forfeits),
    )


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def _verdicts(match: Match) -> Iterator[str]:
    for pair in match.pairs if match.sprt else ():
        assert match.sprt is not None
        (low, high), (first, second) = match.sprt, (match.contestants[place].name for place in pair)
        answer = {True: f"nearer {high:+g} than {low:+g}", False: f"nearer {low:+g} than {high:+g}"}
        if pair not in match.verdicts:
            yield f"SPRT: undecided between {first} and {second}."
        elif low == -high:
            strength = "stronger" if match.verdicts[pair] else "weaker"
            yield f"SPRT: {first} is {strength} than {second}."
        else:
            yield f"SPRT: {first}'s Elo over {second} is {answer[match.verdicts[pair]]}."
