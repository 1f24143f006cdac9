"""Gets moves out of the opponents."""

from random import Random
from typing import Any

from parlour_protocol.requests import Level
from parlour_server.ai.opponent import AnyOpponent, Mind


class Thinker:
    def __init__(self) -> None:
        self._random = Random()

    def choose(self, opponent: AnyOpponent, view: Any, seat: int, level: Level) -> Any:
        return opponent.choose(view, seat, Mind(level, self._random))
