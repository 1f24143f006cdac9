"""Teaching basic strategy: its chart, a drill, and what it costs to depart from it."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Any

from msgspec.structs import replace

from parlour_protocol.events import Event
from parlour_protocol.games.blackjack import HIDDEN, Hand, Options, Paid, Player, View
from parlour_protocol.money import UNIT
from parlour_protocol.refusal import illegal
from parlour_protocol.replies import Chart, Cost
from parlour_server.ai.blackjack_values import look_up
from parlour_server.ai.teaching import Bookkeeper, Trainer
from parlour_server.games.blackjack.cards import VALUE, total
from parlour_server.games.blackjack.state import HOUSES

UP_CARDS = "23456789TA"
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
# The known figures. The tests work them out from this strategy.
EDGES = {"classic": 0.01972, "casino": 0.00334}


def dealt(ranks: str, up: str, rules: str) -> View:
    """A view in which seat 0 is to play these cards."""
    cards = tuple(rank + "HSDC"[index % 4] for index, rank in enumerate(ranks))
    plays = HOUSES[rules].plays if len(cards) == 2 else ("hit", "stand")
    can = tuple(play for play in plays if play != "split" or ranks[0] == ranks[1])
    player = Player(0, 0, 0, None, 0, (Hand(cards, 10 * UNIT, total(cards), None),), None)
    return View(
        rules, "playing", (f"{up}C", HIDDEN), total([f"{up}C"]), (player,), (0, 0), can, False
    )


def values_of(view: View, seat: int) -> dict[str, float]:
    me = view.players[seat]
    if me is None or not (view.turn or "insurance" in view.can):
        return {}
    held = sorted(VALUE[card] for card in me.hands[view.turn[1] if view.turn else 0].cards)
    if view.turn:
        return look_up(view.rules, VALUE[view.dealer[0]], tuple(held), view.can)
    decks = HOUSES[view.rules].decks
    ten = (16 * decks - held.count(10)) / (52 * decks - 3)
    return {"insurance": round((3 * ten - 1) / 2, 4)}


def in_words(values: dict[str, float]) -> str:
    ranked = sorted(values.items(), key=lambda each: -each[1])
    figures = ", ".join(f"{action} {100 * value:+.1f}" for action, value in ranked)
    return f"On average, for 100 bet: {figures}."


def _name(view: View, seat: int) -> str:
    me = view.players[seat]
    assert me and view.turn
    ranks = [card[0].replace("T", "10") for card in (*me.hands[view.turn[1]].cards, view.dealer[0])]
    return f"{' '.join(ranks[:-1])} against {ranks[-1]}"


@cache
def _hands() -> list[str]:
    """Two cards and the dealer's, less those that no one gets wrong."""
    pairs = ("".join(ranks) for ranks in combinations_with_replacement("A23456789T", 2))
    worth_asking = (
        p
        for p in pairs
        if p[0] == p[1] or 8 <= total([f"{r}S" for r in p]).points <= 18 + (p[0] == "A")
    )
    return [f"{pair} {up}" for pair, up in product(worth_asking, UP_CARDS)]


class BlackjackTrainer(Trainer, Bookkeeper):
    @abstractmethod
    def best_action(self, view: View, seat: int) -> str: ...

    @abstractmethod
    def why(self, action: str, view: View, seat: int) -> str: ...

    def sound_actions(self, view: View, seat: int) -> list[str]:
        """The chart's, which goes by totals, and any that is as good with these very cards."""
        values = values_of(view, seat)
        return [each for each in values if values[each] >= values[self.best_action(view, seat)]]

    def chart(self, options: Options) -> Chart:
        def letters(ranks: str, up: str) -> str:
            """`Ds` means double, or stand where doubling is not allowed."""
            first = self.best_action(view := dealt(ranks, up, options.rules), 0)
            otherwise = self.best_action(replace(view, can=("hit", "stand")), 0)
            return LETTERS[first] + "s" * (first == "double" and otherwise == "stand")

        plays = HOUSES[options.rules].plays
        rows = {"Hard 8 or less": "35", "Hard 9": "45", "Hard 10": "46", "Hard 11": "56"}
        rows |= {f"Hard {10 + n}": f"T{n}" for n in range(2, 7)} | {"Hard 17 or more": "T7"}
        rows |= {f"Soft {11 + n}": f"A{n}" for n in range(2, 8)} | {"Soft 19 or more": "A8"}
        rows |= {
            f"Pair of {rank.replace('T', '10')}s": rank * 2 for rank in UP_CARDS if "split" in plays
        }
        key = {LETTERS[play]: play for play in plays} | (
            {"Ds": "double, or else stand"} if "double" in plays else {}
        )
        table = {name: [letters(ranks, up) for up in UP_CARDS] for name, ranks in rows.items()}
        return Chart([up.replace("T", "10") for up in UP_CARDS], table, key, EDGES[options.rules])

    def hands(self, options: Options) -> Sequence[str]:
        return _hands()

    def deal(self, hand: str, options: Options) -> View:
        return dealt(hand[:2], hand[3], options.rules)

    def mark(self, hand: str, options: Options, action: str) -> tuple[bool, str]:
        if action not in (view := self.deal(hand, options)).can:
            raise illegal(f"Answer with one of: {', '.join(view.can)}.")
        usual, name, figures = self.best_action(view, 0), _name(view, 0), values_of(view, 0)
        best, is_right = (
            max(figures, key=figures.__getitem__),
            action in self.sound_actions(view, 0),
        )
        why = self.why(action if is_right else best, view, 0)
        verdict = f"Right: {action}" if is_right else f"No: you should {best}, not {action},"
        aside = f" The chart, by totals, has {usual}. These very cards favour {best}."
        aside *= figures[best] > figures[usual]
        return (
            is_right,
            f"{verdict} with {name}: {why}.{aside} {in_words(figures)}",
        )

    def costs(
        self, before: View, after: View, seat: int, move: Any, events: Sequence[Event]
    ) -> Iterator[Cost]:
        me, action = before.players[seat], move and move["action"]
        turn = before.turn if action in LETTERS else None  # Others buy in while a hand is played.
        if me and action == "insurance" and move["take"]:
            yield Cost("Took insurance", me.hands[0].bet * values_of(before, seat)["insurance"])
        elif me and turn and action not in self.sound_actions(before, seat):
            best = self.best_action(before, seat)
            values, bet = values_of(before, seat), me.hands[turn[1]].bet
            what = f"{_name(before, seat)}: {action}, where the chart has {best}"
            yield Cost(what, bet * (values[action] - values[best]))
        if action == "bet":
            yield Cost("Rounds, at the house's edge", -move["amount"] * EDGES[before.rules], 0)
        for event in events:
            if isinstance(event, Paid) and event.seat == seat:
                yield Cost("Rounds, at the house's edge", 0, event.net, count=0)
