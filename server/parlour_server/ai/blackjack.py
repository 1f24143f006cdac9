"""Basic strategy. Every level plays by it; the level is only how boldly it bets."""

from dataclasses import replace
from typing import cast

from parlour_protocol.games.blackjack import FEWEST_CHIPS, Action, Hand, Move, View
from parlour_protocol.money import UNIT
from parlour_server.ai.blackjack_trainer import BlackjackTrainer, in_words, values_of
from parlour_server.ai.opponent import BOLDNESS, Mind, Opponent
from parlour_server.games.blackjack.cards import VALUE

# The total to stand from, against the dealer's 2 to 10 and ace.
STAND_HARD = (13, 13, 12, 12, 12, 17, 17, 17, 17, 17)
STAND_SOFT = {
    "classic": (18, 18, 18, 18, 18, 18, 18, 19, 19, 18),
    "casino": (18, 18, 18, 18, 18, 18, 18, 19, 19, 19),  # Six decks change the last.
}

# For a total, or a pair's value, the dealer's cards to do it against. An ace is 11.
SURRENDER = {15: (10,), 16: (9, 10, 11)}
DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
DOUBLE_SOFT = {total: range(5 - (total - 13) // 2, 7) for total in range(13, 19)}
SPLIT = {
    1: range(2, 12),
    2: range(2, 8),
    3: range(2, 8),
    4: (5, 6),
    6: range(2, 7),
    7: range(2, 8),
    8: range(2, 12),
    9: (2, 3, 4, 5, 6, 8, 9),
}

_UP_CARDS = {8: "an 8", 11: "an ace"}
_REASONS = {
    "buy_in": "The number of chips changes no odds.",
    "bet": "The house has the edge in every round, so small bets last longest.",
    "insurance": "Insurance pays 2:1, but fewer than one card in three is worth ten.",
    "hit": "standing loses more often than drawing does",
    "stand": "another card is more likely to hurt than to help",
    "double": "you are the favourite even with just one more card",
    "split": "two new hands do better than this one",
    "surrender": "playing on loses more than half the bet on average",
}


def best_play(hand: Hand, view: View) -> Action:
    dealer, points, soft = view.dealer_total.points, hand.total.points, hand.total.soft
    if "split" in view.can and dealer in SPLIT.get(VALUE[hand.cards[0]], ()):
        return "split"
    if "surrender" in view.can and not soft and dealer in SURRENDER.get(points, ()):
        return "surrender"
    if "double" in view.can and dealer in (DOUBLE_SOFT if soft else DOUBLE_HARD).get(points, ()):
        return "double"
    stand_from = (STAND_SOFT[view.rules] if soft else STAND_HARD)[dealer - 2]
    return "stand" if points >= stand_from else "hit"


class BasicStrategy(Opponent[View, Move], BlackjackTrainer):
    def best_action(self, view: View, seat: int) -> str:
        me = view.players[seat]
        assert me and view.turn
        return best_play(me.hands[view.turn[1]], view)

    def why(self, action: str, view: View, seat: int) -> str:
        me = view.players[seat]
        assert me and view.turn
        total = me.hands[view.turn[1]].total
        if action == "stand" and total.points < 17:
            return "the dealer is likely to bust, so do not risk it yourself"
        if action == "hit" and (total.soft or total.points <= 11):
            return "no card can bust you"
        return _REASONS[action]

    def values(self, view: View, seat: int) -> dict[str, float]:
        return values_of(view, seat)

    def sound_moves(self, view: View, seat: int) -> list[Move]:
        actions = self.sound_actions(view, seat) if view.turn else []
        return [Move(cast(Action, action)) for action in actions]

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

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        move, me = self.choose(view, seat, replace(mind, level="easy")), view.players[seat]
        figures = f" {in_words(values)}" if (values := self.values(view, seat)) else ""
        if me is None or view.turn is None:
            return move, _REASONS[move.action] + figures
        total, dealer = me.hands[view.turn[1]].total, view.dealer_total.points
        hand = f"{'soft' if total.soft else 'hard'} {total.points}"
        best = max(values, key=values.__getitem__)
        why = self.why(move.action, view, seat)
        if values[best] > values[move.action]:
            why = f"the chart has {move.action}, but these very cards favour {best}"
            move = Move(cast(Action, best))
        return move, f"With {hand} against {_UP_CARDS.get(dealer, f'a {dealer}')}, {why}.{figures}"

    def pause(self, view: View) -> float:
        # After a round, leave time for the screens to turn the dealer's cards.
        first_to_bet = view.phase == "betting" and not any(p and p.next_bet for p in view.players)
        if first_to_bet and view.dealer:
            return 3 + 1.2 * len(view.dealer)
        return 1.5 if view.phase == "playing" else 0.4


OPPONENT = BasicStrategy()
