"""Entering a tournament, and starting it."""

from collections.abc import Callable

from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_server.games.chance import Chance
from parlour_server.tournaments.model import knockout, round_robin, rounds, timed
from parlour_server.tournaments.model.progress import move_on
from parlour_server.tournaments.model.record import Entrant, Tournament

FEWEST_ENTRANTS = 2
MOST_ENTRANTS = 64


def check_open(tournament: Tournament) -> None:
    if tournament.record.status == "over":
        raise Refusal("not_allowed", "That tournament is over.")
    if tournament.record.status != "open":
        raise Refusal("not_allowed", "That tournament has begun. You can watch its games.")


def why_closed(tournament: Tournament, place: int | None) -> Refusal | None:
    """To someone new, or to an entrant who has paused or left."""
    record = tournament.record
    if record.status == "over":
        return Refusal("not_allowed", "That tournament is over.")
    if record.status != "open" and not record.is_drop_in:
        return Refusal("not_allowed", "That tournament has begun. You can watch its games.")
    if (
        timed.has_rung(tournament)
        if record.format == "timed"
        else 0 < record.rounds <= record.round
    ):
        return Refusal("not_allowed", "That tournament is about to end. You can watch.")
    if place is None and len(record.entrants) >= MOST_ENTRANTS:
        return Refusal("room_full", f"A tournament has at most {MOST_ENTRANTS} entrants.")
    if place is not None and record.entrants[place].dropped:
        return Refusal("not_allowed", "You were taken out of that tournament.")
    return None


def enter(tournament: Tournament, entrant: Entrant) -> Tournament:
    place, record = tournament.place_of(entrant.player or -1), tournament.record
    if refusal := why_closed(tournament, place):
        raise refusal
    if place is not None:
        return tournament.with_entrant(place, withdrawn=False, paused=False)
    entrant = replace(entrant, stack=rounds.starting_stack(record))
    return tournament.with_record(entrants=(*record.entrants, entrant))


def strike_off(tournament: Tournament, place: int) -> Tournament:
    check_open(tournament)
    entrants = tournament.record.entrants
    return tournament.with_record(entrants=entrants[:place] + entrants[place + 1 :])


def start(tournament: Tournament, rating: Callable[[Entrant], float], chance: Chance) -> Tournament:
    """Of those with one rating, the first to enter is the higher seed."""
    check_open(tournament)
    seeded = tuple(sorted(tournament.record.entrants, key=rating, reverse=True))
    if len(seeded) < FEWEST_ENTRANTS:
        raise Refusal(
            "not_allowed", "A tournament needs two entrants. Wait for more, or add an AI."
        )
    tournament = tournament.with_record(status="playing", entrants=seeded)
    if tournament.record.is_drop_in:
        return tournament
    if tournament.record.format == "knockout":
        return move_on(tournament.with_record(ties=knockout.bracket(len(seeded))), chance)
    return replace(tournament, pairings=round_robin.schedule(len(seeded)))
