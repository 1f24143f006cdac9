"""A tournament's table: who stands where, with what."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol.money import money
from parlour_server.games import GAMES
from parlour_server.tournaments.model import knockout, round_robin, rounds
from parlour_server.tournaments.model.record import Entrant, Record, Tournament

Row = tuple[Sequence[float], replies.Entrant]  # With what it is ranked by.


def table(tournament: Tournament) -> list[replies.Entrant]:
    """The best first, and in a knockout whoever came furthest. Those who cannot win come last."""
    record, reached = tournament.record, knockout.furthest(tournament)
    rows = _rows_of_rounds(record) if record.format == "rounds" else _rows_of_games(tournament)
    have_played = tournament.have_played() if record.status == "over" else ()

    def rank(place: int) -> tuple[float, ...]:
        standing = place in have_played, reached.get(place, 0), not record.entrants[place].withdrawn
        return place == record.champion, *standing, *rows[place][0]

    return [rows[place][1] for place in sorted(range(len(rows)), key=rank, reverse=True)]


def _rows_of_games(tournament: Tournament) -> list[Row]:
    record, rows = tournament.record, list[Row]()
    over = [p for p in tournament.pairings if p.score is not None]
    scores = Counter([(side, p.score_of(side)) for p in over for side in (p.x, p.o)])
    has_tie_breaks = record.format != "knockout" and record.status != "open"
    for place, merit in enumerate(round_robin.merits(tournament)):
        row = _row(record.entrants[place], merit.points, f"{merit.points:g}")
        row = replace(row, wins=scores[place, 1], draws=scores[place, 0.5], losses=scores[place, 0])
        if has_tie_breaks:
            row = replace(row, between=merit.between, sonneborn_berger=merit.sonneborn_berger)
        rows.append((merit if has_tie_breaks else merit[:1], row))
    return rows


def _rows_of_rounds(record: Record) -> list[Row]:
    about, rows = GAMES[record.game].about, list[Row]()
    for entrant in record.entrants:
        points = int((merit := rounds.merit(record, entrant))[0])
        if about.kind == "table":
            row = _row(entrant, points, money(about.money, points).removesuffix(" chips"))
        else:
            row = _row(entrant, points, str(points))
            row = replace(row, wins=entrant.found, seconds=round(entrant.seconds, 1))
        rows.append((merit, row))
    return rows


def _row(entrant: Entrant, points: float, score: str) -> replies.Entrant:
    row = replies.Entrant(entrant.name, points, 0, 0, 0, ai=entrant.level, score=score)
    return replace(row, withdrawn=entrant.withdrawn, paused=entrant.paused)
