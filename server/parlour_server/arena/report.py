"""A match in words, as JSON, or as CSV."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import to_builtins

from parlour_server.arena.match import Match
from parlour_server.arena.pair import Pair, Played
from parlour_server.arena.ranking import Row, ranking, rows_of
from parlour_server.spreadsheet import csv_lines

LONGEST_NAME = 22
MOST_VERDICTS_SHOWN = 10
RESULT_HEADS = "", "Won", "Drawn", "Lost", "Score", "95% interval", "Elo", "95% interval"
SIDE_HEADS = "", "As X (W-D-L)", "As O (W-D-L)", "ms a move", "Longest", "Forfeits"
_CSV_HEADS = "place name wins draws losses score elo elo_low elo_high forfeits ms_a_move"


def never_moved(match: Match) -> list[str]:
    return [
        f"Neither {match.contestants[pair.first].name} nor {match.contestants[pair.second].name} "
        "ever made a move, so their games are not scored."
        for pair in match.pairs.values()
        if pair.unscored
    ]


def result(match: Match, played: Played, fault: str = "") -> str:
    if played.winner is None:
        return "A draw."
    winner, loser = (
        match.contestants[played.players[seat]].name for seat in (played.winner, 1 - played.winner)
    )
    if played.reason == "won":
        return f"{winner} won."
    return f"{winner} won, as {loser} {fault or f'forfeited ({played.reason})'}."


def table(match: Match) -> str:
    if not match.played:
        return "No game was finished."
    rows, labels = ranking(match), short_names(match)
    if len(rows) == 2:
        rows.sort(key=lambda row: row.place)
    results = [RESULT_HEADS, *((labels[row.place], *result_cells(row)) for row in rows)]
    sides = [SIDE_HEADS, *((labels[row.place], *side_cells(row)) for row in rows)]
    played = (pair for pair in match.pairs.values() if pair.played)
    # A bot that never moved gets the same sentence against everyone.
    verdicts = list(dict.fromkeys(verdict(match, pair) for pair in played))
    if len(verdicts) > MOST_VERDICTS_SHOWN:
        verdicts = ["For each pair's verdict, give --html or --json."]
    return "\n".join([*_aligned(results), "", *_aligned(sides), "", *notes(match), *verdicts])


def notes(match: Match) -> list[str]:
    games, distinct = len(match.played), sum(pair.distinct for pair in match.pairs.values())
    notes = [f"Distinct games: {distinct:,} of {games:,}."]
    notes[0] += " A repeated game makes no interval narrower." * (distinct < games)
    notes += [f"Spoilt by the machine, and played again: {match.spoilt:,}."] * bool(match.spoilt)
    fitted = "Elo is fitted over all the games together, and its mean is zero."
    return notes + [fitted] * (len(match.contestants) > 2)


def as_csv(match: Match) -> bytes:
    lines = csv_lines(
        [
            _CSV_HEADS.split(),
            *(
                (
                    *(rank, row.name, *row.tally(), round(row.score, 4)),
                    *(round(elo) if math.isfinite(elo) else "" for elo in row.rating),
                    *(row.forfeits, round(1000 * row.seconds / (row.turns or 1), 1)),
                )
                for rank, row in enumerate(ranking(match), 1)
            ),
        ]
    )
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")


def as_json(match: Match) -> dict[str, Any]:
    names = [each.name for each in match.contestants]
    players = [
        {
            "name": row.name,
            **dict(zip(("wins", "draws", "losses"), row.tally(), strict=True)),
            "score": row.score,
            "elo": round(row.rating.elo) if math.isfinite(row.rating.elo) else None,
        }
        for row in rows_of(match)
    ]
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


def short_names(match: Match) -> list[str]:
    """The names, cut short as far as they can still be told apart."""
    names = [each.name for each in match.contestants]
    short = [
        name if len(name) <= LONGEST_NAME else f"...{name[3 - LONGEST_NAME :]}" for name in names
    ]
    return short if len(set(map(str.casefold, short))) == len(short) else names


def result_cells(row: Row) -> tuple[str, ...]:
    low, high = row.evidence.interval()
    return (
        *map(str, row.tally()),
        *(f"{row.score:.1%}", f"{low:.1%} to {high:.1%}"),
        *(f"{row.rating.elo:+z.0f}", f"{row.rating.low:+z.0f} to {row.rating.high:+z.0f}"),
    )


def side_cells(row: Row) -> tuple[str, ...]:
    return (
        *("-".join(map(str, row.tally(seat))) for seat in (0, 1)),
        f"{1000 * row.seconds / (row.turns or 1):.1f}",
        f"{1000 * row.longest:.0f}",
        str(row.forfeits),
    )


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def verdict(match: Match, pair: Pair) -> str:
    first, second = (match.contestants[place].name for place in (pair.first, pair.second))
    (low, high), found = match.sprt or (-1, 1), pair.verdict()
    for place in (pair.first, pair.second):
        games = pair.played.values()
        if all(len(each.moves) <= each.players.index(place) for each in games):
            return f"{match.contestants[place].name} never made a move, and forfeited its games."
    if found is None:
        why = "their games only repeat" if pair.is_settled else "it needs more games"
        return f"No difference was found between {first} and {second}. SPRT is undecided: {why}."
    if found == "level":
        return f"No difference was found between {first} and {second}."
    if low < 0 < high:
        return f"{first} is {'stronger' if found == 'high' else 'weaker'} than {second}."
    near, far = (high, low) if found == "high" else (low, high)
    return f"{first}'s Elo over {second} is nearer {near:+g} than {far:+g}."
