"""What a game's AI must say. It is given a seat's view, never the hidden state."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any, Generic

from parlour_protocol.requests import Level
from parlour_server.games.interface import Move, View

NO_SIMPLE_REASON = "There is no simple reason: it shows only further on."
# At a table, how many of the smallest stakes each level bets.
BOLDNESS = {"easy": 1, "normal": 2, "hard": 4}


@dataclass(frozen=True)
class Mind:
    """How an opponent is to think about one move."""

    level: Level
    random: Random
    seconds: float = 1.0
    stop: Event = field(default_factory=Event)
    is_awaited: bool = False  # By someone in a live game, who must not wait for a compiler.
    cores: int = 1

    def timer(self) -> Callable[[], bool]:
        """Starts the move's time. Gives a function that says whether a search may go on."""
        end = time.monotonic() + self.seconds
        return lambda: time.monotonic() < end and not self.stop.is_set()


class Opponent(ABC, Generic[View, Move]):
    @abstractmethod
    def choose(self, view: View, seat: int, mind: Mind) -> Move: ...

    @abstractmethod
    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        """A hint: the best move, and its reason in a sentence."""

    def shows(self, view: View, seat: int, move: Move) -> list[Move]:
        """On a board: the cells that a hint's reason for this move speaks of."""
        return []

    def values(self, view: View, seat: int) -> dict[str, float]:
        """At a table: what each action brings on average, as a share of the bet."""
        return {}

    def sound_moves(self, view: View, seat: int) -> list[Move]:
        """At a table: all that are not to be faulted. None, where only the hint's own move is."""
        return []

    def pause(self, view: View) -> float:
        """How long to wait before moving, as a multiple of the server's pace."""
        return 1

    def handicap(self) -> str | None:
        """A sentence for the players, if it is weaker on this machine than it should be."""
        return None


@dataclass(frozen=True)
class Judgement(Generic[Move]):
    move: Move  # The best.
    chance: float  # For the side to move, with a draw as a half.


@dataclass(frozen=True)
class Line(Generic[Move]):
    moves: tuple[Move, ...]
    chance: float  # For the side that makes the first.
    is_proven: bool = False
    plies: int | None = None  # A proven win or loss comes within so many.


class Analyst(Opponent[View, Move]):
    """An opponent that can weigh a position, and so review a game."""

    @abstractmethod
    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]: ...

    def compare(self, view: View, seat: int, played: Move, better: Move) -> tuple[str, list[Move]]:
        """Why one move is worse than another, in a player's words; and the cells that show it."""
        return "", []

    def lines(self, view: View, seat: int, mind: Mind) -> Iterator[list[Line[Move]]]:
        """The best few, the best first: soon, and again each time that they are deeper."""
        best = self.judge(view, seat, mind)
        yield [Line((best.move,), best.chance)]


class Searcher(Opponent[View, Move]):
    """An opponent whose `choose` takes long. It runs on a thread, and heeds `mind.timer()`."""

    def prepare(self) -> None:
        """Anything slow that comes before the first search. A later call finds it done."""

    def is_brief(self, level: Level) -> bool:
        """Whether a move at this level takes only a few milliseconds."""
        return False

    def ponder(self, view: View, seat: int, mind: Mind) -> None:
        """Think ahead while a person, in `seat`, is to move."""

    @abstractmethod
    def any_move(self, view: View, random: Random) -> Move:
        """A legal move, for when the search has failed."""


AnyOpponent = Opponent[Any, Any]
