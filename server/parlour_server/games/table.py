"""What the games against the house have in common: players with money, who come and go."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_server.games.interface import Move, Options, Purse, Table, View, with_item

SECONDS_TO_BET = 15
FINISHED = "This table has played its last round."


class Patron(Struct, frozen=True, kw_only=True):
    balance: int = 0
    wins: int = 0
    losses: int = 0
    stake: int = 0
    rounds: int = 0
    gone: bool = False
    sits_out: bool = False

    def after(self, net: int) -> Self:
        """With one more game on the record, won or lost by `net`."""
        return replace(self, wins=self.wins + (net > 0), losses=self.losses + (net < 0))


P = TypeVar("P", bound=Patron)


class Seats(Struct, Generic[P], frozen=True, kw_only=True):
    players: tuple[P | None, ...]
    # Whoever sits out, or lets their time run out, is not waited for until they are back. A table
    # that an earlier release stored must replay as it was played, and so asks them in each round.
    remembers_idlers: bool = False
    last_round: int | None = None  # Only in an event.
    played: int = 0

    @property
    def is_event(self) -> bool:
        return self.last_round is not None

    @property
    def is_finished(self) -> bool:
        return self.last_round is not None and self.played >= self.last_round

    def player(self, seat: int) -> P:
        player = self.players[seat]
        assert player is not None
        return player

    def seated(self) -> Iterator[tuple[int, P]]:
        return ((seat, player) for seat, player in enumerate(self.players) if player is not None)

    def with_player(self, seat: int, player: P | None) -> Self:
        return replace(self, players=with_item(self.players, seat, player))

    def changing(self, seat: int, **changes: Any) -> Self:
        return self.with_player(seat, replace(self.player(seat), **changes))


S = TypeVar("S", bound=Seats[Any])


class TableGame(Table[Options, S, Move, View]):
    @abstractmethod
    def newcomer(self, purse: Purse | None) -> Patron: ...

    def sit(self, state: S, seat: int, purse: Purse | None) -> S:
        if state.players[seat]:
            return state.changing(seat, gone=False)
        return state.with_player(seat, self.newcomer(purse))

    def purse(self, state: S, seat: int) -> Purse | None:
        player = state.player(seat)
        return Purse(player.balance, player.wins, player.losses, player.stake, player.rounds)

    def with_rounds(self, state: S, last: int, played: int | None = None) -> S:
        return replace(state, last_round=last, played=state.played if played is None else played)

    def rounds_played(self, state: S) -> int:
        return state.played

    def clear(self, state: S, seat: int) -> S:
        return state.with_player(seat, None)


T = TypeVar("T")


def required(value: T | None, field: str) -> T:
    if value is None:
        raise Refusal("bad_message", f"That move needs `{field}`.")
    return value
