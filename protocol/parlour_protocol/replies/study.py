from typing import Any

from msgspec import Struct

from parlour_protocol.replies.core import Reply
from parlour_protocol.vocabulary import (
    Grade,
    Solving,
)


class Hint(Reply, frozen=True):
    move: Any
    reason: str
    values: dict[str, float] = {}  # What each action brings on average, as a share of the bet.
    sound: list[Any] = []  # At a table: every move that is not to be faulted.


class Mistake(Struct, frozen=True):
    at: int  # The view in which the move was chosen.
    seat: int
    played: Any
    better: Any


class Judged(Struct, frozen=True):
    seat: int
    played: Any
    better: Any
    loss: float  # Of the mover's chances.
    grade: Grade


class Review(Reply, frozen=True):
    chances: list[float]  # Seat 0's in each view, with a draw as a half.
    mistake: Mistake | None
    moves: list[Judged] = []
    accuracy: list[float | None] = []  # Each side's, from 0 to 1.


class Progress(Reply, frozen=True):
    done: int
    total: int


class Retried(Reply, frozen=True):
    good: bool
    move: Any
    remark: str


class Line(Struct, frozen=True, omit_defaults=True):
    moves: list[Any]
    chance: float  # The mover's, with a draw as a half.
    proven: bool = False
    plies: int | None = None  # A proven win or loss comes within so many.


class Analysis(Reply, frozen=True):
    view: Any
    lines: list[Line]
    mover: int
    position: str
    start: str  # The position that `moves` lead from.
    moves: list[Any]
    options: dict[str, Any]
    winners: list[int] | None = None  # If the game is over.


class Picked(Reply, frozen=True):
    text: str  # For `analyse`.
    count: int  # Of the games in the whole text.


class Cost(Struct, frozen=True, omit_defaults=True):
    what: str
    expected: float  # In hundredths.
    actual: int | None = None  # None for a departure from the best play.
    count: int = 1


class Costs(Reply, frozen=True):
    rows: list[Cost]
    next: int | None = None


class Puzzle(Reply, frozen=True):
    id: int
    depth: int  # The solver's moves, against the best defence.
    mover: int
    view: Any
    status: Solving
    left: int  # Of those moves.
    hint: Any  # The move that wins from here.
    solved: int
    total: int
    next: int  # The first after this that is unsolved.


class Chart(Reply, frozen=True):
    columns: list[str]
    rows: dict[str, list[str]]
    key: dict[str, str]
    edge: float


class Drill(Reply, frozen=True):
    hand: str
    view: Any
    right: bool | None = None  # Of the last answer,
    remark: str | None = None  # and why.
