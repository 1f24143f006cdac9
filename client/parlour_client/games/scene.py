"""A state from the server as one player meets it: typed, and with everyone's name to hand."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import ValidationError, convert

from parlour_client.numbers import counted
from parlour_client.profile import Profile
from parlour_protocol.codec import by_tag
from parlour_protocol.events import Did, Event, Started
from parlour_protocol.replies import Hint, State

if TYPE_CHECKING:
    from parlour_client.games.words import Words

View = TypeVar("View")

_DEEDS = {
    "sat": "sat down",
    "watching": "is watching",
    "left": "left",
    "away": "is away",
    "back": "is back",
    "rematch": "wants a rematch",
    "gave_up": "resigned",
    "timed_out": "ran out of time",
}
_NUMPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)


class Scene(Generic[View]):
    def __init__(
        self,
        words: "Words[View]",
        state: State,
        profile: Profile,
        before: "Scene[View] | None" = None,
    ) -> None:
        self._profile = profile
        self.words = words
        self.state = state
        self.you = state.you
        self.my_turn = state.you in state.to_act
        self.events = _known_events(words, state.events)
        self._view = None if state.view is None else convert(state.view, words.view_type)
        self.last_bet: int | None = before.last_bet if before else None
        for event in self.events:
            self.last_bet = words.stake_in(event, self.you) or self.last_bet
        self.notice = None if before and before.state.notice == state.notice else state.notice
        # An event may be about a seat that the same change has emptied.
        self._names: dict[int, str] = dict(before._names) if before else {}
        self._names |= {seat: info.name for seat, info in enumerate(state.seats) if info}

    @property
    def view(self) -> View:
        assert self._view is not None, "a waiting room has no view"
        return self._view

    @property
    def one_keyboard(self) -> bool:
        names = self.state.lineup or [
            info.name for info in self.state.seats if info and not info.ai
        ]
        return self.words.kind == "board" and len(names) == 2 and names[0] == names[1]

    @property
    def others(self) -> list[str]:
        """The other people with a seat."""
        me = None if self.you is None else self._names[self.you]
        return [s.name for s in self.state.seats if s and not (s.ai or s.left or s.name == me)]

    @property
    def is_worth_parking(self) -> bool:
        """A game that has been begun, and in which no one is kept waiting."""
        return "resign" in self.state.can and not self.others and bool(self.state.acted)

    @property
    def is_hurried(self) -> bool:
        """Whether the player's own time is running."""
        times = self.state.time_left
        return self.you is not None and bool(times) and times[self.you] is not None

    def digit(self, place: int) -> int:
        """The digit for one of nine places. It is its own inverse, so also a digit's place."""
        return _NUMPAD[place - 1] if self._profile.memory.numpad else place

    def name(self, seat: int) -> str:
        if self.one_keyboard:
            return self.words.side(seat)
        if self.state.lineup:
            return self.state.lineup[seat]
        return self._names.get(seat, f"Seat {seat + 1}")

    def is_me(self, seat: int) -> bool:
        return seat == self.you and self.name(seat) == self._names[seat]

    def who(self, seat: int) -> str:
        return "You" if self.is_me(seat) else self.name(seat)

    def tell(self, event: Event) -> str | None:
        if isinstance(event, Did):
            if event.what in ("gave_up", "timed_out") and self.words.kind == "board":
                return None  # The result says so.
            deed, mine = (
                _DEEDS[event.what],
                self.you is not None and event.name == self._names[self.you],
            )
            if mine:
                return f"You {deed.replace('is ', 'are ').replace('wants', 'want')}."
            return f"{event.name} {deed}."
        if isinstance(event, Started):
            return None if self.words.kind == "table" else "A new game begins."
        return self.words.tell(event, self)

    def advice(self, hint: Hint) -> str:
        return f"Hint: {self.words.move_name(hint.move, self)}. {hint.reason}"

    def score(self) -> str:
        state = self.state
        wins = [
            f"{self.name(seat)} {won}" for seat, won in enumerate(state.score) if state.seats[seat]
        ]
        return ", ".join(wins + [counted(state.draws, "draw", "draws")] * bool(state.draws))

    def victory(self) -> str:
        winners = self.state.winners or []
        *first, last = map(self.who, sorted(winners, key=lambda seat: not self.is_me(seat)))
        names = f"{', '.join(first)} and {last}" if first else last
        return f"{names} {'win' if len(winners) > 1 or self.is_me(winners[0]) else 'wins'}"


def _known_events(words: "Words[Any]", events: list[Any]) -> list[Event]:
    common: tuple[type[Event], ...] = (Started, Did)
    kinds = by_tag(common + words.event_types)
    known = []
    for event in events:
        with suppress(ValidationError, KeyError, TypeError):  # From a newer server.
            known.append(convert(event, kinds[event["type"]]))
    return known
