"""What each blackjack action brings on average: worked out card by card, and not simulated.

It knows the player's hand and the dealer's card. A hand is its ten counts of cards, aces first.
Until the last step, a value is that of the rounds in which the dealer has no blackjack, weighted by
how likely they are. So the dealer's look needs no other care.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from parlour_server.ai.blackjack import OPPONENT
from parlour_server.ai.blackjack_trainer import dealt
from parlour_server.ai.blackjack_values import ACTIONS, ROW, SCALE, VALUES_FILE, Held, hands
from parlour_server.games.blackjack.dealer import DEALER_STANDS
from parlour_server.games.blackjack.game import MOST_HANDS
from parlour_server.games.blackjack.state import HOUSES, House

Counts = tuple[int, ...]
Policy = Callable[[Counts, int], str]  # The action for a hand, against a dealer's card.

RANKS, VALUES = "A23456789T", range(1, 11)
NO_CARDS: Counts = (0,) * 10


def with_card(hand: Counts, value: int) -> Counts:
    return (*hand[: value - 1], hand[value - 1] + 1, *hand[value:])


@cache
def points(hand: Counts) -> int:
    low = sum(value * count for value, count in enumerate(hand, 1))
    return low + 10 if hand[0] and low <= 11 else low


@cache
def _dealer_draws(up: int) -> Counter[Counts]:
    """Each set of cards that can finish the dealer's hand, with its number of orders."""
    finished, drawing = Counter[Counts](), Counter([NO_CARDS])
    while drawing:
        drawing, before = Counter(), drawing
        for cards, orders in before.items():
            for more in (with_card(cards, value) for value in VALUES):
                total = points(with_card(more, up))
                if (total, sum(more)) != (21, 1):
                    (finished if total >= DEALER_STANDS else drawing)[more] += orders
    return finished


class Odds:
    """Against one card of the dealer's."""

    def __init__(self, house: House, up: int) -> None:
        self._house, self._up = house, up
        self._shoe = [house.decks * (16 if value == 10 else 4) - (value == up) for value in VALUES]
        draws = _dealer_draws(up)
        self._draws, self._orders = np.array(list(draws)), np.array(list(draws.values()))
        self._sizes = self._draws.sum(1)
        self._totals = np.array([points(with_card(cards, up)) for cards in draws])
        self._stand, self._best = cache(self._standing), cache(self._best_of)

    def values(self, hand: Counts, can: tuple[str, ...]) -> dict[str, float]:
        """Once the dealer has looked, and with the best play afterwards."""
        return {action: self.value(hand, action, None) / self.no_blackjack(hand) for action in can}

    def no_blackjack(self, hand: Counts) -> float:
        other = {1: 10, 10: 1}.get(self._up)
        return 1 - sum(chance for value, chance in self._next_cards(hand) if value == other)

    def value(self, hand: Counts, action: str, policy: Policy | None) -> float:
        drawn = [(with_card(hand, value), chance) for value, chance in self._next_cards(hand)]
        match action:
            case "hit":
                return sum(chance * self._best(more, policy) for more, chance in drawn)
            case "double":
                return 2 * sum(chance * self._stand(more) for more, chance in drawn)
            case "split":
                return self._split(hand.index(2) + 1)
            case "surrender":
                return -self.no_blackjack(hand) / 2
        return self._stand(hand)

    def _next_cards(self, hand: Counts) -> Iterator[tuple[int, float]]:
        left = sum(self._shoe) - sum(hand)
        for value, count, held in zip(VALUES, self._shoe, hand, strict=True):
            if count > held:
                yield value, (count - held) / left

    def _standing(self, hand: Counts) -> float:
        if points(hand) > 21:
            return -self.no_blackjack(hand)
        shoe, steps = np.subtract(self._shoe, hand), np.arange(self._sizes.max())
        # The ways to draw so many of each value in order, and so many of any.
        ways = np.ones((11, len(steps) + 1))
        ways[:, 1:] = np.maximum(np.append(shoe, shoe.sum())[:, None] - steps, 0).cumprod(1)
        chances = self._orders * ways[np.arange(10), self._draws].prod(1) / ways[10, self._sizes]
        return float(chances @ np.where(self._totals > 21, 1, np.sign(points(hand) - self._totals)))

    def _best_of(self, hand: Counts, policy: Policy | None) -> float:
        """Where only hitting and standing are left."""
        if points(hand) >= 21:
            return self._stand(hand)
        if policy:
            return self.value(hand, policy(hand, self._up), policy)
        is_safe = points(hand) <= 11
        return max(self.value(hand, action, None) for action in ("hit", "stand")[: 2 - is_safe])

    def _split(self, value: int) -> float:
        """The one estimate: each hand is played as if the other's cards were still in the shoe."""
        card, pair = with_card(NO_CARDS, value), with_card(with_card(NO_CARDS, value), value)

        def worth(hand: Counts) -> float:
            if value == 1 or points(hand) == 21:
                return self._stand(hand)
            return max(self._best(hand, None), self.value(hand, "double", None))

        seconds = dict(self._next_cards(pair))
        again = seconds.get(value, 0) * (value > 1)
        others = sum(
            c * worth(with_card(card, v)) for v, c in seconds.items() if not (again and v == value)
        )

        def rest(waiting: int, hands: int) -> float:
            if not waiting:
                return 0
            kept = worth(pair) + rest(waiting - 1, hands)
            paired = max(kept, rest(waiting + 1, hands + 1)) if hands < MOST_HANDS else kept
            return others + (1 - again) * rest(waiting - 1, hands) + again * paired

        return rest(2, 2)

    def round_worth(self, policy: Policy) -> float:
        """Of all deals with this card up, blackjacks on either side too."""
        worth = 0.0
        for low, high in combinations_with_replacement(VALUES, 2):
            hand = with_card(one := with_card(NO_CARDS, low), high)
            chance = (
                dict(self._next_cards(NO_CARDS))[low]
                * dict(self._next_cards(one))[high]
                * (1 + (low != high))
            )
            safe = self.no_blackjack(hand)
            if points(hand) == 21:
                worth += chance * 1.5 * safe
            else:
                worth += chance * (self.value(hand, policy(hand, self._up), policy) - (1 - safe))
        return worth


odds_against = cache(Odds)


def values_of(rules: str, up: int, held: Held) -> dict[str, float]:
    house, counts = HOUSES[rules], tuple(map(held.count, VALUES))
    plays = house.plays if len(held) == 2 else ("hit", "stand")
    can = tuple(play for play in plays if play != "split" or held[0] == held[1])
    is_possible = all(
        count + (value == up) <= 4 * house.decks for value, count in enumerate(counts[:9], 1)
    )
    return odds_against(house, up).values(counts, can) if is_possible else {}


def house_edge(rules: str) -> float:
    """Against the AI's strategy, which goes by totals."""

    def chart(hand: Counts, up: int) -> str:
        ranks = "".join(rank * count for rank, count in zip(RANKS, hand, strict=True))
        return OPPONENT.best_action(dealt(ranks, RANKS[up - 1], rules), 0)

    worths = (
        odds_against(HOUSES[rules], up).round_worth(chart) * (4 if up == 10 else 1) for up in VALUES
    )
    return -sum(worths) / 13


if __name__ == "__main__":
    found = (values_of(*each) for each in product(HOUSES, VALUES, hands()))
    rows = (ROW.pack(*(round(SCALE * row.get(action, 0)) for action in ACTIONS)) for row in found)
    VALUES_FILE.write_bytes(b"".join(rows))
    for name in HOUSES:
        print(f"The house's edge, {name}: {house_edge(name):.3%}")
