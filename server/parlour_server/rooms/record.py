"""All that is stored of a room, but for the steps since its checkpoint.

These field names are the database's format: see docs/design.md before changing one.
"""

from typing import Any

from msgspec import Struct

from parlour_protocol.replies import Chat
from parlour_protocol.requests import Level
from parlour_server.games.interface import Outcome, Purse


class Sitter(Struct, omit_defaults=True):
    """A person or an AI in a seat."""

    name: str
    player: int | None = None
    level: Level | None = None
    left: bool = False  # Gone, but the game still needs the seat.


class Record(Struct, omit_defaults=True):
    code: str
    game: str
    options: Any
    private: bool
    host: int
    seats: list[Sitter | None]
    clock: float | None = None
    members: dict[int, str] = {}  # Everyone in the room, seated or watching, online or away.
    version: int = 0
    acted: dict[int, int] = {}
    purses: dict[int, Purse] = {}  # Of those who have left the table.
    outcome: Outcome | None = None
    lineup: list[str] = []
    rematch: list[int] = []
    chat: list[Chat] = []
    checkpoint: Any = None
    first_step: int = 0
    steps_counted: int = 0  # Later steps are not yet in `version` and `acted`.
