"""What a new game is to be."""

from dataclasses import dataclass, field
from typing import Any, cast

from parlour_client.net.connection import Connection
from parlour_protocol.description import Description, Option
from parlour_protocol.numbers import read_whole
from parlour_protocol.replies import State
from parlour_protocol.requests import Who


@dataclass
class Setup:
    game: str
    seats: list[Who]
    options: dict[str, Any] = field(default_factory=dict)
    private: bool = False
    clock: int | None = None
    hints: bool = False
    fixed: bool = False
    days: int | None = None

    async def create(self, connection: Connection) -> State:
        return await connection.create(
            self.game,
            options=self.options,
            seats=self.seats,
            private=self.private,
            clock=self.clock,
            hints=self.hints,
            fixed=self.fixed,
            days=self.days,
        )


def ai(level: str | None) -> Who:
    """With no level, the server takes the one that the player last played."""
    return cast(Who, f"ai:{level}" if level else "ai")


def read_option(option: Option, typed: str) -> str | int:
    return typed.lower() if option.choices else read_whole(typed)


def solo_sides(about: Description) -> dict[str, str]:
    """What one can play a board as, each with its label. The first is the usual one."""
    first, second = about.sides
    both = {"both": "Both: two people, one keyboard"}
    if not about.levels:
        return both
    sides = {first.lower(): f"{first}, who begins", second.lower(): second}
    return sides | both | {"watch": "Neither: watch AI against AI"}


def solo_seats(
    about: Description, side: str | None, level: str | None, company: int = 0
) -> list[Who]:
    """Away from a board, `side` is `watch` or nothing, and `company` the number of AI seats."""
    machine = ai(level)
    if about.kind != "board":
        return [machine] * max(company, 2) if side == "watch" else ["me", *[machine] * company]
    side = side or next(iter(solo_sides(about)))
    return ["me" if side in (own.lower(), "both") else machine for own in about.sides]
