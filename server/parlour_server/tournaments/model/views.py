"""A tournament as people see it."""

from collections import Counter
from functools import partial
from itertools import chain, islice, pairwise

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol.phrases import counted
from parlour_protocol.replies import PAGE_ROWS
from parlour_server.tournaments.model import absence, knockout, round_robin
from parlour_server.tournaments.model.record import Pairing, Record, Tournament

_COLUMNS = "place", "name", "points", "wins", "draws", "losses"


def listing(id: int, record: Record) -> replies.TournamentListing:
    return replies.TournamentListing(
        id=id,
        game=record.game,
        format=record.format,
        status=record.status,
        entrants=len(record.entrants),
        organiser=record.organiser_name,
        date=record.date,
        options=record.options,
        champion=(champion := _name(record, record.champion)),
        summary=f"{record.status}, {len(record.entrants)} entered"
        if record.status != "over"
        else f"won by {champion}"
        if champion
        else "no champion",
    )


def with_progress(view: replies.Tournament, is_organiser: bool = False) -> replies.Tournament:
    if view.status == "open":
        starter = "you start" if is_organiser else f"{view.organiser} starts"
        words = [f"{len(view.players)} entered so far. It is open until {starter} it."]
    elif view.status == "playing":
        games = counted(view.played, "game") + f" of {view.total:,}" * (not view.ties)
        away = f"Away: {', '.join(view.away[:5])}." * bool(view.away)
        words = [view.held or f"Under way: {games} played.", away]
    else:
        words = [f"{view.champion} is the champion!" * bool(view.champion), view.verdict or ""]
    progress = " ".join(filter(None, words)) or "There is no champion."
    level = ((a, b) for a, b in pairwise(view.players) if a.points == b.points)
    decide = any(
        (a.between, a.sonneborn_berger) != (b.between, b.sonneborn_berger) for a, b in level
    )
    return replace(view, progress=progress, tie_breaks=decide)


def view(tournament: Tournament, after: int = 0) -> replies.Tournament:
    """With only a page of its games, since their number is the square of the field's."""
    record, pairings = tournament.record, tournament.pairings
    over = [p for p in reversed(pairings) if p.score is not None]
    playing = [p for p in pairings if p.room]
    total = len(over) if record.status == "over" else len(pairings)
    to_come = (p for p in pairings if p.score is None and not p.room)
    end = min(after + PAGE_ROWS, total)
    rules = knockout.RULES if record.format == "knockout" else round_robin.RULES
    return replies.Tournament(
        id=tournament.id,
        game=record.game,
        format=record.format,
        status=record.status,
        players=table(tournament),
        pairings=[_pairing(record, p) for p in islice(chain(playing, over, to_come), after, end)],
        organiser=record.organiser_name,
        clock=record.clock,
        rules=[*rules, absence.RULE],
        played=len(over),
        total=total,
        options=record.options,
        ties=_ties(tournament),
        champion=_name(record, record.champion),
        verdict=record.verdict,
        held=absence.HELD if tournament.held_for and record.status == "playing" else None,
        next=end if end < total else None,
    )


def table(tournament: Tournament) -> list[replies.Entrant]:
    """The best first, and in a knockout whoever came furthest. Those who cannot win come last."""
    record, merits = tournament.record, round_robin.merits(tournament)
    over = [p for p in tournament.pairings if p.score is not None]
    scores = Counter([(side, p.score_of(side)) for p in over for side in (p.x, p.o)])
    have_played = tournament.have_played() if record.status == "over" else ()
    reached = {side: tie.round + (side == tie.winner) for tie in record.ties for side in tie.sides}
    has_tie_breaks = record.format == "round_robin" and record.status != "open"

    def rank(place: int) -> tuple[float, ...]:
        merit = merits[place] if has_tie_breaks else merits[place][:1]
        standing = place in have_played, reached.get(place, 0), not record.entrants[place].withdrawn
        return place == record.champion, *standing, *merit

    return [
        replies.Entrant(
            name=entrant.name,
            points=merits[place].points,
            wins=scores[place, 1],
            draws=scores[place, 0.5],
            losses=scores[place, 0],
            between=merits[place].between if has_tie_breaks else None,
            sonneborn_berger=merits[place].sonneborn_berger if has_tie_breaks else None,
            ai=entrant.level,
            withdrawn=entrant.withdrawn,
        )
        for place, entrant in sorted(
            enumerate(record.entrants), key=lambda each: rank(each[0]), reverse=True
        )
    ]


def _pairing(record: Record, pairing: Pairing) -> replies.Pairing:
    names = [record.entrants[place].name for place in (pairing.x, pairing.o)]
    shown = partial(replies.Pairing, pairing.round, names, stage=_stage(record, pairing.round))
    if pairing.room:
        return shown("playing", room=pairing.room, outcome="being played")
    if pairing.score is None:
        return shown("to_come", outcome="to come")
    x, o = pairing.score_of(pairing.x), pairing.score_of(pairing.o)
    outcome = ("drawn" if x == o else f"{names[o > x]} won") + ", unplayed" * (not pairing.result)
    return shown(
        "over", [x, o], result=pairing.result, outcome=outcome if x or o else "both absent"
    )


def _stage(record: Record, round: int) -> str:
    to_go = record.ties[-1].round - round if record.ties else -1
    return {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}.get(to_go, f"Round {round}")


def _ties(tournament: Tournament) -> list[replies.Tie]:
    record = tournament.record
    games = knockout.games_by_tie(tournament) if record.ties else {}
    return [
        replies.Tie(
            tie.round,
            [_name(record, side) for side in tie.sides],
            [knockout.points_in(games[number], side) for side in tie.sides],
            _name(record, tie.winner),
            tie.decided_by,
            _stage(record, tie.round),
            {"lots": "by lots", "walkover": "walkover"}.get(tie.decided_by or "", ""),
        )
        for number, tie in enumerate(record.ties)
    ]


def _name(record: Record, place: int | None) -> str | None:
    return None if place is None else record.entrants[place].name


def csv_rows(view: replies.Tournament) -> list[tuple[object, ...]]:
    """The heads first."""
    rows: list[tuple[object, ...]] = [(*_COLUMNS, "between_tied", "sonneborn_berger", "note")]
    for place, each in enumerate(view.players, 1):
        note = "champion" if each.name == view.champion else "withdrawn" if each.withdrawn else ""
        tally = each.points, each.wins, each.draws, each.losses
        rows.append((place, each.name, *tally, each.between, each.sonneborn_berger, note))
    return rows
