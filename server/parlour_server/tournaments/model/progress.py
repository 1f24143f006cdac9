"""A tournament under way: which games can begin, their results, and those who drop out."""

from collections.abc import Iterable

from msgspec.structs import replace

from parlour_server.games.chance import Chance
from parlour_server.tournaments.model import knockout, round_robin, rounds, timed
from parlour_server.tournaments.model.record import Pairing, Tournament

_MOVE_ON = {
    "knockout": knockout.move_on,
    "round_robin": round_robin.move_on,
    "timed": timed.move_on,
}
_CROWN = {"knockout": knockout.crown, "rounds": rounds.crown}


def move_on(tournament: Tournament, chance: Chance) -> Tournament:
    """After a game. An event of rounds has none of its own, and is ended by `finish`."""
    step = _MOVE_ON.get(tournament.record.format)
    return _explained(step(tournament, chance)) if step else tournament


def finish(tournament: Tournament, chance: Chance) -> Tournament:
    """With the table as it stands."""
    crown = _CROWN.get(tournament.record.format, round_robin.crown)
    return _explained(_without_rooms(crown(tournament, chance)))


def _explained(tournament: Tournament) -> Tournament:
    if tournament.record.status == "over" and tournament.record.champion is None:
        return tournament.with_record(
            verdict="No one still in it had played, so it has no champion."
        )
    return tournament


def _without_rooms(tournament: Tournament) -> Tournament:
    record = tournament.record
    pairings = tuple(replace(p, room=None) if p.room else p for p in tournament.pairings)
    # Whoever is at a table has missed no round, however far that table has come.
    entrants = tuple(
        replace(each, room=None, round=max(each.round, record.round)) if each.room else each
        for each in record.entrants
    )
    return replace(tournament, pairings=pairings).with_record(entrants=entrants)


def games_to_begin(tournament: Tournament, free: Iterable[int]) -> list[int]:
    """The earliest games whose players are both free. No one waits for a round to end."""
    waiting, numbers = set(free), []
    for number, pairing in enumerate(tournament.pairings):
        if len(waiting) < 2:
            break
        if pairing.score is None and pairing.x in waiting and pairing.o in waiting:
            waiting -= {pairing.x, pairing.o}
            numbers.append(number)
    return numbers


def next_game_of(tournament: Tournament, entrant: int) -> int | None:
    """The one that they are playing, or else their earliest."""
    own = {n: p for n, p in tournament.unplayed().items() if entrant in (p.x, p.o)}
    return min(own, key=lambda number: own[number].room is None, default=None)


def still_in(tournament: Tournament) -> set[int]:
    """Those who may have a game yet to come."""
    record = tournament.record
    if record.status == "over":
        return set()
    if record.status == "playing" and record.format == "round_robin":
        return awaited(tournament)
    decided = (tie for tie in record.ties if tie.decided_by)
    beaten = {side for tie in decided for side in tie.sides if side != tie.winner}
    return {place for place, each in enumerate(record.entrants) if not each.withdrawn} - beaten


def awaited(tournament: Tournament) -> set[int]:
    """Those who have a game that is paired, and not over."""
    unplayed = [pairing for pairing in tournament.pairings if pairing.score is None]
    return {pairing.x for pairing in unplayed} | {pairing.o for pairing in unplayed}


def settle(tournament: Tournament, number: int, score: float, result: int | None) -> Tournament:
    return tournament.with_pairing(number, room=None, score=score, result=result)


def withdraw(tournament: Tournament, entrant: int) -> Tournament:
    """What they have played stands, and all that is to come is forfeited."""
    pairings = tuple(
        replace(p, score=lost_by(p, entrant))
        if p.score is None and p.room is None and entrant in (p.x, p.o)
        else p
        for p in tournament.pairings
    )
    return replace(tournament, pairings=pairings).with_entrant(entrant, withdrawn=True)


def call_off(tournament: Tournament, verdict: str) -> Tournament:
    return _without_rooms(tournament).with_record(status="over", verdict=verdict)


def lost_by(pairing: Pairing, entrant: int) -> float:
    return float(entrant != pairing.x)
