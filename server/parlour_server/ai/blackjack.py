"""Basic strategy. Every level plays by it; the level is only how boldly it bets."""

from parlour_protocol.games.blackjack import Action, Hand, Move, View
from parlour_protocol.money import UNIT
from parlour_server.ai.opponent import BOLDNESS, Mind, Opponent
from parlour_server.games.blackjack.game import FEWEST_CHIPS

# The total to stand from, against the dealer's 2 to 10 and ace.
STAND_HARD = (13, 13, 12, 12, 12, 17, 17, 17, 17, 17)
STAND_SOFT = (18, 18, 18, 18, 18, 18, 18, 19, 19, 18)


def best_play(hand: Hand, view: View) -> Action:
    column = view.dealer_total.points - 2
    stand_from = (STAND_SOFT if hand.total.soft else STAND_HARD)[column]
    return "stand" if hand.total.points >= stand_from else "hit"


class BasicStrategy(Opponent[View, Move]):
    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        me = view.players[seat]
        assert me is not None
        if "buy_in" in view.can:
            return Move("buy_in", FEWEST_CHIPS)
        if "bet" in view.can:
            return Move("bet", min(10 * BOLDNESS[mind.level], me.balance // UNIT) * UNIT)
        if view.turn is None:
            return Move("insurance", take=False)
        return Move(best_play(me.hands[view.turn[1]], view))

    def pause(self, view: View) -> float:
        # After a round, leave time for the screens to turn the dealer's cards.
        first_to_bet = view.phase == "betting" and not any(p and p.next_bet for p in view.players)
        if first_to_bet and view.dealer:
            return 3 + 1.2 * len(view.dealer)
        return 1.5 if view.phase == "playing" else 0.4
