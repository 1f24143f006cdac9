"""What a new game is to be."""

from dataclasses import dataclass, field
from typing import Any, cast

from parlour_client.connection import Connection
from parlour_client.games.words import Words
from parlour_protocol.replies import State
from parlour_protocol.requests import Who

LEVELS = ("easy", "normal", "hard")


@dataclass
class Setup:
    game: str
    seats: list[Who]
    options: dict[str, Any] = field(default_factory=dict)
    private: bool = False
    clock: int | None = None
    hints: bool = False

    async def create(self, connection: Connection) -> State:
        return await connection.create(
            self.game,
            options=self.options,
            seats=self.seats,
            private=self.private,
            clock=self.clock,
            hints=self.hints,
        )


def ai(level: str) -> Who:
    return cast(Who, f"ai:{level}")


def solo_seats(words: Words[Any], side: str, level: str, company: int = 0) -> list[Who]:
    """`side` is x, o, both or watch. Away from a board, `company` is the number of AI seats."""
    machine = ai(level)
    if words.kind != "board":
        return [machine] * max(company, 2) if side == "watch" else ["me", *[machine] * company]
    sides: dict[str, list[Who]] = {
        "x": ["me", machine],
        "o": [machine, "me"],
        "both": ["me", "me"],
        "watch": [machine, machine],
    }
    return sides[side]
