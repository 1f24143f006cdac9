"""A blackjack table as it stands. It holds no deck: each card is drawn when it is dealt."""

from dataclasses import dataclass

from msgspec import Struct

from parlour_protocol.games.blackjack import Action, Phase, Result, Rules
from parlour_protocol.money import UNIT
from parlour_server.games.table import Patron, Seats


@dataclass(frozen=True)
class House:
    """What a table allows."""

    decks: int
    plays: tuple[Action, ...]


HOUSES = {
    "classic": House(decks=1, plays=("hit", "stand")),
    "casino": House(decks=6, plays=("hit", "stand", "double", "split", "surrender")),
}


class Hand(Struct, frozen=True):
    cards: tuple[str, ...]
    bet: int
    done: bool = False
    result: Result | None = None


class Player(Patron, frozen=True):
    bought_in: bool = False
    next_bet: int | None = None
    hands: tuple[Hand, ...] = ()
    insurance: int | None = 0  # None while the question is open.
    net: int | None = None

    @property
    def broke(self) -> bool:
        return self.bought_in and self.balance < UNIT

    @property
    def undecided(self) -> bool:
        return not (self.gone or self.sits_out or self.next_bet or self.broke)


class Felt(Seats[Player], frozen=True):
    rules: Rules
    phase: Phase = "betting"
    dealer: tuple[str, ...] = ()

    def turn(self) -> tuple[int, int] | None:
        """The seat to play, and which of its hands."""
        if self.phase == "playing":
            for seat, player in self.seated():
                for index, hand in enumerate(player.hands):
                    if not hand.done:
                        return seat, index
        return None

    def to_act(self) -> list[int]:
        if self.is_finished:
            return []
        if self.phase == "betting":
            return [seat for seat, player in self.seated() if player.undecided]
        if self.phase == "insurance":
            return [seat for seat, player in self.seated() if player.insurance is None]
        return [turn[0]] if (turn := self.turn()) else []
