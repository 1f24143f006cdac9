"""What a game's AI must say. It is given a seat's view, never the hidden state."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any, Generic

from parlour_protocol.requests import Level
from parlour_server.games.interface import Move, View

# At a table, how many of the smallest stakes each level bets.
BOLDNESS = {"easy": 1, "normal": 2, "hard": 4}


@dataclass(frozen=True)
class Mind:
    """How an opponent is to think about one move."""

    level: Level
    random: Random
    seconds: float = 1.0
    stop: Event = field(default_factory=Event)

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


class Analyst(Opponent[View, Move]):
    """An opponent that can weigh a position, and so review a game."""

    @abstractmethod
    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]: ...


class Searcher(Opponent[View, Move]):
    """An opponent whose `choose` takes long. It runs on a thread, and heeds `mind.timer()`."""

    def prepare(self) -> None:
        """Anything slow that is done once, before the first search."""

    @abstractmethod
    def any_move(self, view: View, random: Random) -> Move:
        """A legal move, for when the search has failed."""


AnyOpponent = Opponent[Any, Any]
