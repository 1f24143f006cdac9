"""All that is stored of a room but for its steps, and of a finished game.

These field names are the database's format: see docs/design.md before changing one.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from parlour_protocol.replies import Chat
from parlour_protocol.requests import Level
from parlour_server.games.interface import Outcome, Purse


class Sitter(Struct, frozen=True, omit_defaults=True):
    """A person or an AI in a seat."""

    name: str
    player: int | None = None
    level: Level | None = None
    left: bool = False  # Gone, but the game still needs the seat.
    wins: int = 0  # In this run of rematches.
    since: int = 0  # The room's count of steps when they joined a game under way.
    brought: Purse | None = None  # From an earlier sitting at this table.


class Departed(Struct, frozen=True, array_like=True):
    """Someone who has left a table, so that a replay can still name them."""

    seat: int
    since: int
    name: str
    until: int | None = None  # Not known in format 1.


class Record(Struct, frozen=True):
    """What a mere move does not change."""

    code: str
    game: str
    options: Any
    private: bool
    host: int
    seats: tuple[Sitter | None, ...]
    clock: float | None = None
    hints: bool = False
    quick: bool = False  # Made by a quick match.
    members: Mapping[int, str] = {}  # Everyone in the room, seated or watching, online or away.
    purses: Mapping[int, Purse] = {}  # Of those who have left the table.
    departed: tuple[Departed, ...] = ()
    outcome: Outcome | None = None
    result: int | None = None
    hinted: bool = False
    first_of_game: int = 0
    draws: int = 0
    lineup: tuple[str, ...] = ()
    rematch: tuple[int, ...] = ()
    chat: tuple[Chat, ...] = ()
    start: Any = None  # The position that each game begins from, if it was set up.
    undone: int = 0  # Of this game's steps: the takebacks, and the moves that they took back.
    takeback: tuple[int, int] | None = None  # The seat that asked, and the count of steps then.
    days: int | None = None  # In a slow game. Its `clock` is as long.
    tournament: int | None = None


class Progress(Struct, frozen=True):
    """How far play had come when the record was stored. The two are stored as one map."""

    version: int = 0
    acted: Mapping[int, int] = {}
    time_left: Mapping[int, float] = {}  # By seat, of the turn under way.
    checkpoint: Any = None
    first_step: int = 0
    steps_counted: int = 0  # Later steps are mere moves, and not yet in the fields above.


class Sitting(Struct, frozen=True):
    seat: int
    stake: int
    balance: int
    wins: int
    losses: int
    rounds: int = 0


class Result(Struct, frozen=True, omit_defaults=True):
    """The facts of a finished game or sitting, which no later change of a rule can rewrite."""

    game: str
    room: int
    first_step: int
    last_step: int
    seats: tuple[Sitter | None, ...]
    outcome: Outcome | None = None
    sitting: Sitting | None = None
    practice: bool = False
    hinted: bool = False
    departed: tuple[Departed, ...] = ()
    ended: float = 0
    unmoved: tuple[int, ...] = ()  # The seats of a contest that never made a move.
    tournament: int | None = None
    cut_short: bool = False  # By a host, or by the limit on parked games.
    taken_back: bool = False

    def was_contested(self) -> bool:
        """Whether two sides moved, or the only one did."""
        return len(self.seats) - len(self.unmoved) >= min(2, len(self.seats))

    def own_seats(self) -> list[tuple[int, Sitter]]:
        """Whose result it is. A sitting is one player's, whoever else was at the table."""
        seats = [(seat, sitter) for seat, sitter in enumerate(self.seats) if sitter]
        return [each for each in seats if each[0] == self.sitting.seat] if self.sitting else seats

    def seat_of(self, player: int) -> int | None:
        return next((seat for seat, sitter in self.own_seats() if sitter.player == player), None)
