"""Entrants who do not come: one at a time, or most of them at once in an outage."""

from collections.abc import Collection, Set

from msgspec.structs import replace

from parlour_server.tournaments.model import progress
from parlour_server.tournaments.model.record import Pairing, Tournament

MOST_ABSENCES = 2
RULE = (
    "Someone absent for two minutes forfeits that game, and after two such is withdrawn. If both "
    "are absent, neither scores. Someone who has played no game is never the champion."
)
PAUSED = "The organiser has paused it. The clocks stand still, and no new game begins."
HELD = (
    "Most of the players lost their links together. "
    "Clocks and forfeits wait until they are back, or the organiser goes on."
)


def why_held(tournament: Tournament) -> str | None:
    return PAUSED if tournament.record.paused else HELD if tournament.held_for else None


def game_to_forfeit(tournament: Tournament, absent: Collection[int]) -> int | None:
    """While the opponent is away too, it waits to see whether they come back."""
    for place in sorted(tournament.overdue.intersection(absent)):
        if (number := progress.next_game_of(tournament, place)) is not None:
            opponent = tournament.pairings[number].opponent_of(place)
            if opponent in tournament.overdue or opponent not in absent:
                return number
    return None


def forfeit(tournament: Tournament, number: int, absent: Set[int]) -> Tournament:
    """For one or both of its players. One who is absent from a room must also concede there."""
    pairing, entrants = tournament.pairings[number], tournament.record.entrants
    if len(absent) == 2:
        tournament = tournament.with_pairing(number, room=None, score=0.0, both_absent=True)
    elif pairing.room is None:
        tournament = progress.settle(tournament, number, progress.lost_by(pairing, *absent), None)
    for place in absent:
        tournament = tournament.with_entrant(place, absences=entrants[place].absences + 1)
    out = {place for place in absent if entrants[place].absences + 1 >= MOST_ABSENCES}
    if tournament.record.is_drop_in:
        out = set()
    elif out and tournament.record.format == "knockout":
        out = set(absent)  # Or the other would win the tie while absent.
    for place in sorted(out):
        tournament = _withdraw(tournament, place)
    return replace(
        tournament, overdue=tournament.overdue - absent, called=tournament.called - absent
    )


def is_outage(gone: Collection[int], here: Collection[int]) -> bool:
    return len(gone) > max(1, len(here))


def _withdraw(tournament: Tournament, place: int) -> Tournament:
    """The games that were handed to them by others who have gone were not won by being there."""

    def was_handed_over(pairing: Pairing) -> bool:
        is_unplayed = pairing.score is not None and pairing.result is None
        has_gone = tournament.record.entrants[pairing.opponent_of(place)].withdrawn
        return place in (pairing.x, pairing.o) and is_unplayed and has_gone

    tournament = progress.withdraw(tournament, place)
    pairings = tuple(
        replace(p, score=0.0, both_absent=True) if was_handed_over(p) else p
        for p in tournament.pairings
    )
    return replace(tournament, pairings=pairings)
