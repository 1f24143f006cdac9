"""What a game's AI must say. It is given a seat's view, never the hidden state."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any, ClassVar, Generic

from parlour_protocol.requests import Level
from parlour_server.games.interface import Move, View


@dataclass(frozen=True)
class Mind:
    """How an opponent is to think about one move."""

    level: Level
    random: Random
    seconds: float = 1.0
    stop: Event = field(default_factory=Event)


class Opponent(ABC, Generic[View, Move]):
    # Whether `choose` takes long enough to be kept off the event loop.
    slow: ClassVar[bool] = False

    @abstractmethod
    def choose(self, view: View, seat: int, mind: Mind) -> Move: ...

    def pause(self, view: View) -> float:
        """How long to wait before moving, as a multiple of the server's pace."""
        return 1


AnyOpponent = Opponent[Any, Any]
