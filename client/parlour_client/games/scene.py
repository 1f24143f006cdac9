"""A state from the server as one player meets it: typed, and with everyone's name to hand."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from parlour_client.profile import Profile
from parlour_protocol.description import Description
from parlour_protocol.events import Event
from parlour_protocol.phrases import counted
from parlour_protocol.replies import State

View = TypeVar("View")


@dataclass
class Scene(Generic[View]):
    about: Description
    state: State
    profile: Profile
    events: list[Event]  # Those that have not been told before.
    notice: str | None  # If it is new.
    last_bet: int | None
    names: dict[int, str]  # Also of seats that the same change has emptied.
    typed_view: View | None
    is_replay: bool = False

    @property
    def view(self) -> View:
        assert self.typed_view is not None, "a waiting room has no view"
        return self.typed_view

    @property
    def you(self) -> int | None:
        return self.state.you

    @property
    def my_turn(self) -> bool:
        return self.state.you in self.state.to_act

    @property
    def is_live(self) -> bool:
        return self.state.status == "playing" and not self.is_replay

    @property
    def time_left(self) -> float | None:
        """The player's own, if it is running."""
        times = self.state.time_left
        return times[self.you] if times and self.you is not None else None

    @property
    def variant(self) -> list[str]:
        """The choices among the game's options that are in force."""
        view = self.state.view or {}
        return [view[o.name] for o in self.about.options if o.choices and o.name in view]

    @property
    def one_keyboard(self) -> bool:
        names = self.state.lineup or [s.name for s in self.state.seats if s and not s.ai]
        return self.about.kind == "board" and len(names) == 2 and names[0] == names[1]

    @property
    def others(self) -> list[str]:
        """The other people with a seat."""
        me = None if self.you is None else self.names[self.you]
        return [s.name for s in self.state.seats if s and not (s.ai or s.left or s.name == me)]

    def rules(self) -> tuple[str, ...]:
        others = (o.rules[c] for o in self.about.options for c in self.variant if c in o.rules)
        return next(others, self.about.rules)

    def name(self, seat: int) -> str:
        if self.one_keyboard:
            return self.about.sides[seat]
        if self.state.lineup:
            return self.state.lineup[seat]
        return self.names.get(seat, f"Seat {seat + 1}")

    def is_me(self, seat: int) -> bool:
        return seat == self.you and self.name(seat) == self.names[seat]

    def who(self, seat: int) -> str:
        return "You" if self.is_me(seat) else self.name(seat)

    def score(self) -> list[str]:
        state = self.state
        wins = [f"{self.name(s)} {won}" for s, won in enumerate(state.score) if state.seats[s]]
        return wins + [counted(state.draws, "draw", "draws")] * bool(state.draws)

    def victory(self) -> str:
        winners = self.state.winners or []
        *first, last = map(self.who, sorted(winners, key=lambda seat: not self.is_me(seat)))
        names = f"{', '.join(first)} and {last}" if first else last
        return f"{names} {'win' if len(winners) > 1 or self.is_me(winners[0]) else 'wins'}"
