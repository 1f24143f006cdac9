"""Company at the craps table. No skill beats the dice, so the level is only how boldly it bets."""

from dataclasses import replace

from parlour_protocol.games.craps import Move, View
from parlour_server.ai.opponent import BOLDNESS, Mind, Opponent


class LineBettor(Opponent[View, Move]):
    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        if "roll" in view.can:
            return Move("roll")
        offer = next(offer for offer in view.offers if offer.bet == "pass")
        return Move("bet", "pass", min(offer.least * BOLDNESS[mind.level], offer.most))

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        move = self.choose(view, seat, replace(mind, level="easy"))
        if move.action == "bet":
            return move, "The house keeps 1.41% of a pass bet, so the smallest lasts longest."
        if view.point is None:
            return move, "Of 36 rolls, 8 win at once and 4 lose."
        return move, f"Of 36 rolls, {6 - abs(7 - view.point)} make the point and 6 are a seven."

    def pause(self, view: View) -> float:
        return 2
