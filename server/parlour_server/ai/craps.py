"""Company at the craps table. No skill beats the dice, so the level is only how boldly it bets."""

from parlour_protocol.games.craps import Move, View
from parlour_server.ai.opponent import BOLDNESS, Mind, Opponent


class LineBettor(Opponent[View, Move]):
    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        if "roll" in view.can:
            return Move("roll")
        offer = next(offer for offer in view.offers if offer.bet == "pass")
        return Move("bet", "pass", min(offer.least * BOLDNESS[mind.level], offer.most))

    def pause(self, view: View) -> float:
        return 2
