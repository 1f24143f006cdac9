"""What an opponent may offer beside playing: puzzles, a drill, and the cost of a sitting."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from parlour_protocol.events import Event
from parlour_protocol.replies import Chart, Cost
from parlour_protocol.vocabulary import Solving


class Attempt(NamedTuple):
    """The fields of a `puzzle` message that follow from the moves."""

    depth: int
    mover: int
    view: Any
    status: Solving
    left: int
    hint: Any


class PuzzleSetter(ABC):
    @abstractmethod
    def puzzles(self) -> list[str]:
        """Their positions, the easiest first."""

    @abstractmethod
    def daily(self) -> list[str]:
        """Others, one for each day of more than two years."""

    @abstractmethod
    def attempt(self, text: str, moves: Sequence[Any]) -> Attempt:
        """After these moves of the solver's, each with its best defence. It runs on a thread."""


class Trainer(ABC):
    @abstractmethod
    def chart(self, options: Any) -> Chart: ...

    @abstractmethod
    def hands(self, options: Any) -> Sequence[str]:
        """A name for each decision that can be drilled."""

    @abstractmethod
    def deal(self, hand: str, options: Any) -> Any:
        """A view in which seat 0 has that decision."""

    @abstractmethod
    def mark(self, hand: str, options: Any, action: str) -> tuple[bool, str]:
        """Whether the answer is right, and a remark."""


class Bookkeeper(ABC):
    @abstractmethod
    def costs(
        self, before: Any, after: Any, seat: int, move: Any, events: Sequence[Event]
    ) -> Iterator[Cost]:
        """Of one step, between these views. `move` is None unless it was this seat's."""
