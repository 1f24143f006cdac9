"""A tournament as people see it."""

from functools import partial
from itertools import chain, islice, pairwise

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol.money import UNIT
from parlour_protocol.phrases import counted
from parlour_protocol.replies import PAGE_ROWS
from parlour_server.games import GAMES
from parlour_server.tournaments.model import absence, knockout, round_robin, rounds, timed
from parlour_server.tournaments.model.record import Pairing, Record, Tournament
from parlour_server.tournaments.model.table import table

_RULES = {
    "knockout": (*knockout.RULES, absence.RULE),
    "round_robin": (*round_robin.RULES, absence.RULE),
    "timed": timed.RULES,
}
_COLUMNS = "place", "name", "points", "wins", "draws", "losses"


def listing(id: int, record: Record) -> replies.TournamentListing:
    champion = _name(record, record.champion)
    summary = f"{record.status}, {len(record.entrants)} entered"
    if record.status == "over":
        summary = f"won by {champion}" if champion else "no champion"
    elif record.status == "playing" and record.is_drop_in:
        summary += ", open to all"
    return replies.TournamentListing(
        id=id,
        game=record.game,
        format=record.format,
        status=record.status,
        entrants=len(record.entrants),
        organiser=record.organiser_name,
        date=record.date,
        options=record.options,
        champion=champion,
        summary=summary,
    )


def with_progress(view: replies.Tournament, is_organiser: bool = False) -> replies.Tournament:
    if view.status == "open":
        starter = "you start" if is_organiser else f"{view.organiser} starts"
        until = (
            f"It is open until {starter} it." if view.time_left is None else "It starts by itself."
        )
        words = [f"{len(view.players)} entered so far.", until]
    elif view.status == "playing":
        games = counted(view.played, "game") + f" of {view.total:,}" * (
            view.format == "round_robin"
        )
        done = counted(view.round or 0, "round") if view.rounds else games
        away = f"Away: {', '.join(view.away[:5])}." * bool(view.away)
        words = [view.held or f"Under way: {done} played.", away]
    else:
        words = [f"{view.champion} is the champion!" * bool(view.champion), view.verdict or ""]
    return replace(view, progress=" ".join(filter(None, words)) or "There is no champion.")


def standing(view: replies.Tournament, name: str) -> str:
    """Such as "2nd of 9". Those who are level share a place, until there is a champion."""
    place, own = next((n, each) for n, each in enumerate(view.players) if each.name == name)
    if view.status == "open" or view.ties:
        return ""
    if view.status == "playing":
        place = next(n for n, each in enumerate(view.players) if _figures(each) == _figures(own))
    ending = "th" if (place + 1) // 10 == 1 else {0: "st", 1: "nd", 2: "rd"}.get(place % 10, "th")
    return f"{place + 1}{ending} of {len(view.players)}"


def _figures(entrant: replies.Entrant) -> tuple[object, ...]:
    return entrant.points, entrant.between, entrant.sonneborn_berger, entrant.seconds


def view(tournament: Tournament, after: int = 0) -> replies.Tournament:
    """With only a page of its games, since their number is the square of the field's."""
    record, pairings = tournament.record, tournament.pairings
    over = [p for p in reversed(pairings) if p.score is not None]
    playing = [p for p in pairings if p.room]
    total = len(over) if record.status == "over" else len(pairings)
    to_come = (p for p in pairings if p.score is None and not p.room)
    end = min(after + PAGE_ROWS, total)
    players, games = table(tournament), islice(chain(playing, over, to_come), after, end)
    level = ((a, b) for a, b in pairwise(players) if a.points == b.points)
    return replies.Tournament(
        id=tournament.id,
        game=record.game,
        format=record.format,
        status=record.status,
        players=players,
        pairings=[*_tables(tournament), *(_pairing(record, pairing) for pairing in games)],
        organiser=record.organiser_name,
        clock=record.clock,
        rules=list(_RULES.get(record.format) or rounds.rules(record)),
        played=len(over),
        total=total,
        options=record.options,
        ties=_ties(tournament),
        champion=_name(record, record.champion),
        verdict=record.verdict,
        held=absence.why_held(tournament) if record.status == "playing" else None,
        paused=record.paused,
        rounds=record.rounds or None,
        round=record.round if record.rounds else None,
        stage=_stage_now(tournament),
        tie_breaks=any(_figures(a) != _figures(b) for a, b in level),
        next=end if end < total else None,
    )


def _tables(tournament: Tournament) -> list[replies.Pairing]:
    tables = []
    for number, room in enumerate(tournament.rooms() if tournament.record.rounds else (), 1):
        seated = [each for each in tournament.record.entrants if each.room == room]
        at = min(tournament.record.rounds, *(each.round + 1 for each in seated))
        shown = replies.Pairing(at, [each.name for each in seated], "playing", room=room)
        tables.append(replace(shown, stage=f"Table {number}", outcome=f"round {at}"))
    return tables


def _stage_now(tournament: Tournament) -> str:
    record = tournament.record
    if record.status != "playing":
        return "Starts in" * (record.status == "open" and record.starts_at is not None)
    if record.paused:
        return "Paused"
    if record.format == "timed":
        return "Last games" if timed.has_rung(tournament) else "Time left"
    return f"Round {min(record.round + 1, record.rounds)} of {record.rounds}" * bool(record.rounds)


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
    is_stack = GAMES[view.game].about.kind == "table"
    heads: tuple[str, ...] = (*_COLUMNS[2:], "between_tied", "sonneborn_berger")
    if view.rounds:
        heads = ("stack",) if is_stack else ("points", "found", "seconds")
    rows: list[tuple[object, ...]] = [(*_COLUMNS[:2], *heads, "note")]
    for place, each in enumerate(view.players, 1):
        note = "champion" if each.name == view.champion else "withdrawn" if each.withdrawn else ""
        figures: tuple[object, ...] = (each.points, each.wins, each.draws, each.losses)
        figures += each.between, each.sonneborn_berger
        if view.rounds:
            figures = (each.points / UNIT,) if is_stack else (each.points, each.wins, each.seconds)
        rows.append((place, each.name, *figures, note))
    return rows
