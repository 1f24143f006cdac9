from parlour_client.games.words import Scene, TableWords
from parlour_protocol.events import Event
from parlour_protocol.games.blackjack import (
    NAME,
    Dealt,
    Insured,
    Paid,
    Peeked,
    Played,
    Staked,
    Total,
    Turned,
    View,
)
from parlour_protocol.money import chips

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RESULTS = {
    "blackjack": "Blackjack!",
    "won": "Won",
    "push": "A tie",
    "lost": "Lost",
    "bust": "Bust",
    "surrendered": "Surrendered",
}


def rank_of(card: str) -> str:
    return card[0].replace("T", "10")


def card_name(card: str) -> str:
    return rank_of(card) + SUITS.get(card[1], "?")


def total_name(total: Total) -> str:
    if total.points >= 21:
        return str(total.points)
    return f"{'soft' if total.soft else 'hard'} {total.points}"


def net_name(net: int) -> str:
    return f"{'won' if net > 0 else 'lost'} {chips(abs(net))}" if net else "broke even"


class Blackjack(TableWords[View]):
    name = NAME
    title = "Blackjack"
    blurb = "Closer to 21 than the dealer"
    rules = (
        "Get closer to 21 than the dealer without going over. J, Q and K are 10. An ace is 1 or "
        "11, and a total is soft while it counts 11. The dealer draws to 16 and stands on 17.",
        "A win pays 1:1, a blackjack (an ace and a ten as your first cards) 3:2, and a tie returns "
        "the bet. Against an ace, insurance costs half the bet, and pays 2:1 if the dealer has "
        "blackjack.",
    )
    event_types = (Staked, Dealt, Insured, Peeked, Played, Turned, Paid)
    view_type = View

    def money(self, amount: int) -> str:
        return f"{chips(amount)} chips"

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        match event:
            case Staked(seat, amount):
                return f"{scene.who(seat)} bet {chips(amount)}."
            case Dealt():
                return f"Dealer shows {card_name(scene.view.dealer[0])}."
            case Insured(seat, amount) if amount:
                return f"{scene.who(seat)} insured for {chips(amount)}."
            case Peeked():
                return "Dealer has no blackjack."
            case Played(seat, _, None, total):
                return f"{scene.who(seat)} stood on {total.points}."
            case Played(seat, _, str(card), total):
                return f"{scene.who(seat)} drew {card_name(card)}: {_points(total)}."
            case Turned(card, total):
                return f"Dealer turns {card_name(card)}: {_points(total)}."
            case Paid(seat, net):
                return f"{scene.who(seat)} {net_name(net)}."
        return None


def _points(total: Total) -> str:
    return "bust" if total.points > 21 else str(total.points)
