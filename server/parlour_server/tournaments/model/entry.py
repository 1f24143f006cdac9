"""Entering a tournament before it starts, and starting it."""

from collections.abc import Callable

from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_server.games.chance import Chance
from parlour_server.tournaments.model import knockout, round_robin
from parlour_server.tournaments.model.progress import move_on
from parlour_server.tournaments.model.record import Entrant, Tournament

FEWEST_ENTRANTS = 2
MOST_ENTRANTS = 64


def check_open(tournament: Tournament) -> None:
    if tournament.record.status == "over":
        raise Refusal("not_allowed", "That tournament is over.")
    if tournament.record.status != "open":
        raise Refusal("not_allowed", "That tournament has begun. You can watch its games.")


def enter(tournament: Tournament, entrant: Entrant) -> Tournament:
    check_open(tournament)
    if len(tournament.record.entrants) >= MOST_ENTRANTS:
        raise Refusal("room_full", f"A tournament has at most {MOST_ENTRANTS} entrants.")
    return tournament.with_record(entrants=(*tournament.record.entrants, entrant))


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
    if tournament.record.format == "knockout":
        return move_on(tournament.with_record(ties=knockout.bracket(len(seeded))), chance)
    return replace(tournament, pairings=round_robin.schedule(len(seeded)))
