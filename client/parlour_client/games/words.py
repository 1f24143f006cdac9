"""How the client talks about a game. The rules themselves are the server's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal

from parlour_client.games.scene import Scene, View
from parlour_client.numbers import NO, YES, read_money
from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import MARKS
from parlour_protocol.replies import Summary

Move = dict[str, Any]

_FORFEITS = {"resigned": "resigned", "time": "ran out of time", "left": "did not come back"}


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
    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        """One of this game's events, as a sentence."""

    @abstractmethod
    def picture(self, scene: Scene[View]) -> list[str]:
        """The position, as lines of text."""

    @abstractmethod
    def question(self, scene: Scene[View]) -> str:
        """What the player is asked when it is their turn."""

    @abstractmethod
    def how_to_answer(self, scene: Scene[View]) -> str: ...

    @abstractmethod
    def read(self, typed: str, scene: Scene[View]) -> Move | None:
        """The move that a typed answer stands for, or None for "stop". Raises ValueError."""

    @abstractmethod
    def move_name(self, move: Move, scene: Scene[View]) -> str:
        """A move in a few words, for a hint or a review."""

    def goes_on(self, typed: str, scene: Scene[View]) -> bool:
        """Whether the answer that was just given stands for the next move too."""
        return False

    def is_spent(self, scene: Scene[View]) -> bool:
        """Whether the player has run out of money."""
        return False

    def stake_in(self, event: Event, seat: int | None) -> int | None:
        """The amount, if the event is a bet of this seat's that Enter should repeat."""
        return None

    def rules_for(self, scene: Scene[View]) -> tuple[str, ...]:
        return self.rules

    def leaving_warning(self, scene: Scene[View]) -> str | None:
        """What to ask first, if leaving now cannot be undone."""
        if "resign" in scene.state.can and scene.others:
            return "The game is not over. If you leave, you resign it. Leave?"
        return None

    def side(self, seat: int) -> str:
        return str(seat + 1)

    def result(self, scene: Scene[View]) -> str:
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

    def question(self, scene: Scene[View]) -> str:
        mark = MARKS[scene.state.to_act[0]]
        return f"{mark} to move" if scene.one_keyboard else f"Your turn: you are {mark}"


class TableWords(Words[View]):
    kind = "table"

    @abstractmethod
    def money(self, amount: int) -> str: ...

    @abstractmethod
    def usual_bet(self, scene: Scene[View]) -> int: ...

    @abstractmethod
    def has_bet_in_play(self, scene: Scene[View]) -> bool: ...

    def fate_of_bets(self, scene: Scene[View]) -> str:
        """What becomes of a leaver's."""
        return "played out for you"

    def leaving_warning(self, scene: Scene[View]) -> str | None:
        if self.has_bet_in_play(scene):
            return f"You have a bet in play, which will be {self.fate_of_bets(scene)}. Leave?"
        has_begun = scene.you is not None and scene.state.acted and not self.is_spent(scene)
        return "Cash out, and leave the table?" if has_begun else None

    def read_bet(self, typed: str, usual: int) -> int | None:
        """An amount; Enter or yes for the usual one; no to stop."""
        answer = typed.strip(" !").lower().removeprefix("bet").strip()
        if answer in (*NO, "stop"):
            return None
        return usual if answer in ("", *YES) else read_money(answer)

    def farewell(self, summary: Summary, scene: Scene[View]) -> list[str]:
        """`scene` is the last one before leaving."""
        why = []
        if self.is_spent(scene):
            why = ["You are out of money.", ""]
        elif self.has_bet_in_play(scene) and not summary.riding:
            why = [f"Your last bet was {self.fate_of_bets(scene)}.", ""]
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
