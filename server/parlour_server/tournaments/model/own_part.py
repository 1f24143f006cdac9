"""How a tournament stands for one of its entrants, in a sentence or two."""

import time
from collections.abc import Mapping, Set

from parlour_server.tournaments.model import progress
from parlour_server.tournaments.model.record import Tournament


def own_part(
    tournament: Tournament, place: int, still_in: Set[int], forfeits_at: Mapping[int, float]
) -> str:
    record = tournament.record
    if record.status == "open":
        return "You are in it. Each of your games will begin by itself."
    if record.entrants[place].withdrawn:
        return "You are withdrawn."
    if place in still_in:
        return f"{_forfeit(tournament, place)} {_wait(tournament, place, forfeits_at)}".strip()
    is_beaten = any(t.decided_by and place in t.sides and t.winner != place for t in record.ties)
    ending = "You have no game left." * (record.status != "over")
    return (
        f"{_forfeit(tournament, place)} {'You are knocked out.' if is_beaten else ending}".strip()
    )


def _forfeit(tournament: Tournament, place: int) -> str:
    own = (p for p in reversed(tournament.pairings) if place in (p.x, p.o) and p.score is not None)
    if (last := next(own, None)) is None or last.result is not None:
        return ""
    rival = tournament.record.entrants[last.opponent_of(place)].name
    return f"You {'won' if last.score_of(place) else 'lost'} against {rival} by forfeit."


def _wait(tournament: Tournament, place: int, forfeits_at: Mapping[int, float]) -> str:
    if (number := progress.next_game_of(tournament, place)) is None:
        return "You are through. Your next opponent is still playing."
    pairing = tournament.pairings[number]
    name = tournament.record.entrants[rival := pairing.opponent_of(place)].name
    if pairing.room:
        return f"You are playing {name}."
    if rival in forfeits_at:
        until = time.strftime("%H:%M", time.localtime(forfeits_at[rival] + 30))
        return f"You are waiting for {name}, who is away, and forfeits at about {until}."
    return f"Next you play {name}, or whoever is free first. The game begins by itself."
