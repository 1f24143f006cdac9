"""How a tournament stands for each of its entrants, in a sentence or two."""

import time
from collections.abc import Mapping

from parlour_server.games import GAMES
from parlour_server.games.interface import Table
from parlour_server.tournaments.model import progress, timed
from parlour_server.tournaments.model.record import Pairing, Tournament


class OwnParts:
    """It goes through the games once, for all who ask."""

    def __init__(self, tournament: Tournament) -> None:
        self.still_in = progress.still_in(tournament)
        self._tournament, self._record = tournament, tournament.record
        self._last: dict[int, Pairing] = {}
        self._next: dict[int, Pairing] = {}
        for pairing in tournament.pairings:
            for side in pairing.x, pairing.o:
                if pairing.score is not None:
                    self._last[side] = pairing
                elif pairing.room or side not in self._next:
                    self._next[side] = pairing

    def room_of(self, place: int) -> str | None:
        return self._next[place].room if place in self._next else self._record.entrants[place].room

    def sentence(self, place: int, forfeits_at: Mapping[int, float]) -> str:
        record, entrant = self._record, self._record.entrants[place]
        if record.status == "open":
            return "You are in it. You will be seated when it begins."
        if entrant.withdrawn:
            return "You are withdrawn."
        if place not in self.still_in:
            is_out = any(
                t.decided_by and place in t.sides and t.winner != place for t in record.ties
            )
            then = (
                "You are knocked out."
                if is_out
                else "You have no game left." * (record.status != "over")
            )
        elif entrant.paused and not self.room_of(place):
            then = "You are paused until you choose to play on."
        else:
            then = (
                self._round(place) if record.format == "rounds" else self._wait(place, forfeits_at)
            )
        return f"{self._forfeit(place)} {then}".strip()

    def _forfeit(self, place: int) -> str:
        if (last := self._last.get(place)) is None or last.result is not None:
            return ""
        rival = self._record.entrants[last.opponent_of(place)].name
        return f"You {'won' if last.score_of(place) else 'lost'} against {rival} by forfeit."

    def _round(self, place: int) -> str:
        record, entrant = self._record, self._record.entrants[place]
        game = GAMES[record.game]
        if isinstance(game, Table) and entrant.stack < game.minimum:
            return "You are out of money, and can watch."
        if entrant.round >= record.rounds:
            return "You have played every round. The others are finishing."
        if not entrant.room or (game.about.kind == "race" and entrant.round > record.round):
            return "Your next round begins by itself."
        return f"You are in round {entrant.round + 1} of {record.rounds}."

    def _wait(self, place: int, forfeits_at: Mapping[int, float]) -> str:
        if (pairing := self._next.get(place)) is None:
            if self._record.format != "timed":
                return "You are through. Your next opponent is still playing."
            if timed.has_rung(self._tournament):
                return "The last games are finishing."
            when = "play goes on" if self._record.paused else "someone is free"
            return f"Your next game begins by itself, when {when}."
        name = self._record.entrants[rival := pairing.opponent_of(place)].name
        if pairing.room:
            return f"You are playing {name}."
        if rival in forfeits_at:
            until = time.strftime("%H:%M", time.localtime(forfeits_at[rival] + 30))
            return f"You are waiting for {name}, who is away, and forfeits at about {until}."
        return f"Next you play {name}, or whoever is free first. The game begins by itself."
