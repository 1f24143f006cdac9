"""Company at the craps table. No skill beats the dice, so the level is only how boldly it bets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from parlour_protocol.events import Event
from parlour_protocol.games.craps import Move, Settled, View
from parlour_protocol.replies import Cost
from parlour_server.ai.opponent import BOLDNESS, Mind, Opponent
from parlour_server.ai.teaching import Bookkeeper
from parlour_server.games.craps.bets import KINDS, at


class LineBettor(Opponent[View, Move], Bookkeeper):
    def costs(
        self, before: View, after: View, seat: int, move: Any, events: Sequence[Event]
    ) -> Iterator[Cost]:
        for event in events:
            if isinstance(event, Settled) and event.seat == seat:
                bet, kind = event.bet, KINDS[event.bet.bet]
                name = bet.bet.replace("dont", "don't").replace("_", " ").capitalize()
                edge = float(at(kind.edge, bet.number))
                yield Cost(f"{name}, at an edge of {edge:.2%}", -bet.amount * edge, event.net)

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        me = view.players[seat]
        made = {bet.bet for bet in me.bets} if me else set()
        for offer in view.offers:
            wanted = offer.bet == "pass" and "roll" not in view.can
            if wanted or (offer.bet == "pass_odds" and offer.bet not in made):
                return Move("bet", offer.bet, min(offer.least * BOLDNESS[mind.level], offer.most))
        return Move("roll")

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        move = self.choose(view, seat, replace(mind, level="easy"))
        if move.bet == "pass_odds":
            return move, "Odds pay at their true price: the house keeps nothing of them."
        if move.action == "bet":
            return move, "The house keeps 1.41% of a pass bet, so the smallest lasts longest."
        if view.point is None:
            return move, "Of 36 rolls, 8 win at once and 4 lose."
        return move, f"Of 36 rolls, {6 - abs(7 - view.point)} make the point and 6 are a seven."

    def pause(self, view: View) -> float:
        # At a casino table the others may want to bet before each roll.
        return 8 if view.rules == "casino" and "roll" in view.can else 2


OPPONENT = LineBettor()
