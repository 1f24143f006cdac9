"""Cards, and what they count."""

from collections.abc import Sequence

from parlour_protocol.games.blackjack import Total

RANKS = "A23456789TJQK"
DECK = tuple(rank + suit for suit in "SHDC" for rank in RANKS)
VALUE = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}


def total(cards: Sequence[str]) -> Total:
    values = [VALUE[card] for card in cards]
    soft = 1 in values and sum(values) <= 11
    return Total(sum(values) + 10 * soft, soft)


def is_blackjack(cards: Sequence[str]) -> bool:
    return len(cards) == 2 and total(cards).points == 21
