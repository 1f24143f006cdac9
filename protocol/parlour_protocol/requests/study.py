from typing import Annotated, Any

from msgspec import Meta

from parlour_protocol.requests.core import Count, Request, Word
from parlour_protocol.requests.rooms import RoomRequest


class Hint(RoomRequest):
    move: dict[str, Any] | None = None  # At a table: one to be judged, for a coach.


class Analyse(Request):
    game: Word
    text: str = ""
    options: dict[str, Any] = {}
    id: Count | None = None  # A finished game, in place of a text.
    moves: Annotated[list[dict[str, Any]], Meta(max_length=81)] = []  # To follow it.
    deepen: bool = False  # Answer at once, and push deeper lines.


class Upload(Request):
    """A piece of a text that may be too long for one frame."""

    text: str
    after: Count = 0  # The pieces before it.


class Pick(Request):
    """One game of the uploaded text."""

    game: Word
    number: Count | None = None  # None: the only one, or else just their count.


class Review(Request):
    id: Count


class Retry(Request):
    """Another try at a move of a reviewed game."""

    id: Count
    at: Count
    move: dict[str, Any] | None = None  # None: show the review's own.


class Costs(Request):
    id: Count
    after: Count | None = None


class Puzzle(Request):
    game: Word
    id: Count | None = None  # None: an unsolved one at the player's own level.
    moves: Annotated[list[dict[str, Any]], Meta(max_length=10)] = []  # The solver's own.
    daily: bool = False


class Lesson(Request):
    game: Word
    step: Count = 0
    move: dict[str, Any] | None = None  # A try at that step.


class Learning(Request):
    pass


class Chart(Request):
    game: Word
    options: dict[str, Any] = {}


class Drill(Request):
    game: Word
    options: dict[str, Any] = {}
    hand: Word | None = None  # The one that is being answered,
    action: Word | None = None  # and the answer.
