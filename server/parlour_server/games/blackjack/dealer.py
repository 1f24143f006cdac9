"""The dealer's work: all that follows by itself from a move, until a player is needed again."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from parlour_protocol.events import Event
from parlour_protocol.games.blackjack import Action, Dealt, Paid, Peeked, Played, Result, Turned
from parlour_server.games.blackjack.cards import DECK, VALUE, is_blackjack, total
from parlour_server.games.blackjack.state import HOUSES, Felt, Hand, Player
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Turn

DEALER_STANDS = 17
PAYS: dict[Result, Fraction | int] = {
    "blackjack": Fraction(3, 2),
    "won": 1,
    "push": 0,
    "surrendered": Fraction(-1, 2),
    "lost": -1,
    "bust": -1,
}


class Dealer:
    """Works on one move. The table that it was given is never changed, only replaced."""

    def __init__(self, felt: Felt, chance: Chance) -> None:
        self.felt = felt
        self.events: list[Event] = []
        self._chance = chance

    def change(self, seat: int, **changes: Any) -> None:
        self.felt = self.felt.changing(seat, **changes)

    def play(self, seat: int, index: int, action: Action) -> None:
        player = self.felt.player(seat)
        hand = player.hands[index]
        match action:
            case "hit":
                after = [self._with_card(hand)]
            case "double":
                after = [replace(self._with_card(hand), bet=2 * hand.bet, done=True)]
            case "split":
                after = [self._with_card(Hand((card,), hand.bet)) for card in hand.cards]
                if VALUE[hand.cards[0]] == 1:  # Split aces get one card each.
                    after = [replace(each, done=True) for each in after]
            case "surrender":
                after = [replace(hand, done=True, result="surrendered")]
            case _:
                after = [replace(hand, done=True)]
        raised = sum(each.bet for each in after) - hand.bet
        hands = (*player.hands[:index], *after, *player.hands[index + 1 :])
        self.change(seat, hands=hands, balance=player.balance - raised)
        card = after[0].cards[-1] if action in ("hit", "double") else None
        self.events.append(Played(seat, action, card, total(after[0].cards)))

    def carry_on(self) -> Turn[Felt]:
        if self.felt.phase == "betting":
            if not any(player.next_bet for _, player in self.felt.seated()):
                self._ask_all_again()
            elif not self.felt.to_act():
                self._deal()
        if self.felt.phase == "insurance" and not self.felt.to_act():
            self._peek()
        while (turn := self.felt.turn()) and self.felt.player(turn[0]).gone:
            self.play(*turn, "stand")
        if self.felt.phase == "playing" and not self.felt.turn():
            self._finish()
        return self.felt, self.events

    @cached_property
    def _shoe(self) -> list[str]:
        """Shuffled for every round, so it lacks only the cards on the table."""
        shoe = list(DECK * HOUSES[self.felt.rules].decks)
        hands = [hand.cards for _, player in self.felt.seated() for hand in player.hands]
        for cards in (self.felt.dealer, *hands):
            for card in cards:
                shoe.remove(card)
        return shoe

    def _draw(self) -> str:
        card = self._chance.pick(self._shoe)
        self._shoe.remove(card)
        return card

    def _with_card(self, hand: Hand) -> Hand:
        cards = (*hand.cards, self._draw())
        points = total(cards).points
        return Hand(cards, hand.bet, done=points >= 21, result="bust" if points > 21 else None)

    def _ask_all_again(self) -> None:
        for seat, player in self.felt.seated():
            if player.sits_out and not self.felt.remembers_idlers:
                self.change(seat, sits_out=False)

    def _deal(self) -> None:
        bets = {seat: player.next_bet for seat, player in self.felt.seated() if player.next_bet}
        self.felt = replace(self.felt, phase="insurance", dealer=())
        for seat, _ in self.felt.seated():
            self.change(seat, hands=(), next_bet=None, insurance=0, net=None)
        self._ask_all_again()
        hands = {seat: Hand((self._draw(),), bet) for seat, bet in bets.items()}
        face_up = self._draw()
        for seat, hand in hands.items():
            asked = VALUE[face_up] == 1 and self.felt.player(seat).balance >= hand.bet // 2
            self.change(seat, hands=(self._with_card(hand),), insurance=None if asked else 0)
        self.felt = replace(self.felt, dealer=(face_up, self._draw()))
        self.events.append(Dealt())

    def _peek(self) -> None:
        self.felt = replace(self.felt, phase="playing")
        if is_blackjack(self.felt.dealer):
            self._finish()
        elif VALUE[self.felt.dealer[0]] in (1, 10):
            self.events.append(Peeked())

    def _finish(self) -> None:
        cards = self.felt.dealer
        self.events.append(Turned(cards[1], total(cards)))
        playing = [(seat, player) for seat, player in self.felt.seated() if player.hands]
        any_open = any(not (h.result or _has_blackjack(p)) for _, p in playing for h in p.hands)
        while any_open and total(cards).points < DEALER_STANDS:
            cards = (*cards, self._draw())
            self.events.append(Turned(cards[-1], total(cards)))
        self.felt = replace(self.felt, phase="betting", dealer=cards, played=self.felt.played + 1)
        for seat, player in playing:
            self._pay(seat, player)

    def _pay(self, seat: int, player: Player) -> None:
        dealer, insurance = self.felt.dealer, player.insurance or 0
        net, hands = insurance_net(insurance, dealer), []
        for hand in player.hands:
            result = hand.result or _result(hand, _has_blackjack(player), dealer)
            net += int(hand.bet * PAYS[result])
            hands.append(Hand(hand.cards, hand.bet, done=True, result=result))
        balance = player.balance + insurance + sum(hand.bet for hand in hands) + net
        player = replace(
            player, balance=balance, hands=tuple(hands), net=net, rounds=player.rounds + 1
        )
        self.felt = self.felt.with_player(seat, player.after(net))
        self.events.append(Paid(seat, net))


def insurance_net(premium: int, dealer: tuple[str, ...]) -> int:
    return premium * (2 if is_blackjack(dealer) else -1)


def _has_blackjack(player: Player) -> bool:
    return len(player.hands) == 1 and is_blackjack(player.hands[0].cards)


def _result(hand: Hand, blackjack: bool, dealer: tuple[str, ...]) -> Result:
    if is_blackjack(dealer):
        return "push" if blackjack else "lost"
    if blackjack:
        return "blackjack"
    mine, theirs = total(hand.cards).points, total(dealer).points
    return "won" if theirs > 21 or mine > theirs else "push" if mine == theirs else "lost"
