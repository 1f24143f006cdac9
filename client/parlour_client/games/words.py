"""How the client talks about a game. The rules themselves are the server's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import ValidationError, convert

from parlour_client.numbers import NO, YES, read_money
from parlour_client.profile import Profile
from parlour_protocol.codec import by_tag
from parlour_protocol.events import Did, Event, Started
from parlour_protocol.games.tictactoe import MARKS
from parlour_protocol.replies import Hint, State, Summary

View = TypeVar("View")
Move = dict[str, Any]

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
_FORFEITS = {"resigned": "resigned", "time": "ran out of time", "left": "did not come back"}
_NUMPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


@dataclass(frozen=True)
class Option:
    """One of a game's options: a flag of `parlour play`, and a line of the forms."""

    name: str
    label: str
    blank: str  # What leaving it out means.
    read: Callable[[str], object]
    choices: tuple[str, ...] = ()


RULES = Option("rules", "Rules", "classic", str.lower, ("classic", "casino"))


class Words(ABC, Generic[View]):
    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]
    kind: ClassVar[Literal["board", "race", "table"]]
    opens_with_rules: ClassVar[bool] = False
    decisions: ClassVar[tuple[str, ...]] = ()  # The actions that the coach weighs.
    options: ClassVar[tuple[Option, ...]] = ()
    event_types: ClassVar[tuple[type[Event], ...]]
    view_type: type[View]

    @abstractmethod
    def tell(self, event: Event, scene: "Scene[View]") -> str | None:
        """One of this game's events, as a sentence."""

    @abstractmethod
    def picture(self, scene: "Scene[View]") -> list[str]:
        """The position, as lines of text."""

    @abstractmethod
    def question(self, scene: "Scene[View]") -> str:
        """What the player is asked when it is their turn."""

    @abstractmethod
    def how_to_answer(self, scene: "Scene[View]") -> str: ...

    @abstractmethod
    def read(self, typed: str, scene: "Scene[View]") -> Move | None:
        """The move that a typed answer stands for, or None for "stop". Raises ValueError."""

    @abstractmethod
    def move_name(self, move: Move, scene: "Scene[View]") -> str:
        """A move in a few words, for a hint or a review."""

    def goes_on(self, typed: str, scene: "Scene[View]") -> bool:
        """Whether the answer that was just given stands for the next move too."""
        return False

    def is_spent(self, scene: "Scene[View]") -> bool:
        """Whether the player has run out of money."""
        return False

    def stake_in(self, event: Event, seat: int | None) -> int | None:
        """The amount, if the event is a bet of this seat's that Enter should repeat."""
        return None

    def rules_for(self, scene: "Scene[View]") -> tuple[str, ...]:
        return self.rules

    def side(self, seat: int) -> str:
        return str(seat + 1)

    def result(self, scene: "Scene[View]") -> str:
        winners, why = scene.state.winners, _FORFEITS.get(scene.state.reason or "")
        if not winners:
            return "It is a draw."
        if why:
            return f"{scene.who(1 - winners[0])} {why}. {scene.victory()}."
        return scene.victory() + ("!" if scene.is_me(winners[0]) else ".")


class BoardWords(Words[View]):
    kind = "board"

    def side(self, seat: int) -> str:
        return MARKS[seat]

    def question(self, scene: "Scene[View]") -> str:
        mark = MARKS[scene.state.to_act[0]]
        return f"{mark} to move" if scene.one_keyboard else f"Your turn: you are {mark}"


class TableWords(Words[View]):
    kind = "table"

    @abstractmethod
    def money(self, amount: int) -> str: ...

    @abstractmethod
    def usual_bet(self, scene: "Scene[View]") -> int: ...

    @abstractmethod
    def has_bet_in_play(self, scene: "Scene[View]") -> bool: ...

    def read_bet(self, typed: str, usual: int) -> int | None:
        """An amount; Enter or yes for the usual one; no to stop."""
        answer = typed.strip(" !").lower().removeprefix("bet").strip()
        if answer in (*NO, "stop"):
            return None
        return usual if answer in ("", *YES) else read_money(answer)

    def farewell(self, summary: Summary, scene: "Scene[View]") -> list[str]:
        """`scene` is the last one before leaving."""
        why = []
        if self.is_spent(scene):
            why = ["You are out of money.", ""]
        elif self.has_bet_in_play(scene) and not summary.riding:
            why = ["Your last bet was played out for you.", ""]
        riding = [f"Still in play  {self.money(summary.riding)}"] if summary.riding else []
        return [
            *why,
            f"Name           {summary.name}",
            f"Games won      {summary.wins}",
            f"Games lost     {summary.losses}",
            f"Balance        {self.money(summary.balance)}",
            *riding,
            "",
            "Thank you for playing, and goodbye!",
        ]


class Scene(Generic[View]):
    """A state from the server, with its view and events typed."""

    def __init__(
        self,
        words: Words[View],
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
        names = " and ".join(self.who(seat) for seat in winners)
        return f"{names} {'win' if len(winners) > 1 or self.is_me(winners[0]) else 'wins'}"


def _known_events(words: Words[Any], events: list[Any]) -> list[Event]:
    common: tuple[type[Event], ...] = (Started, Did)
    kinds = by_tag(common + words.event_types)
    known = []
    for event in events:
        with suppress(ValidationError, KeyError, TypeError):  # From a newer server.
            known.append(convert(event, kinds[event["type"]]))
    return known
