from typing import Any

from msgspec import Struct

from parlour_protocol.replies.core import Reply
from parlour_protocol.vocabulary import Grade, Solving

# In a sentence, `{played}` and `{better}` stand for moves, which each client names in its own way.


class Hint(Reply, frozen=True):
    move: Any
    reason: str
    values: dict[str, float] = {}  # What each action brings on average, as a share of the bet.
    sound: list[Any] = []  # At a table: every move that is not to be faulted.
    fault: str | None = None  # A sentence, if the request's move is not among those.
    shows: list[Any] = []  # On a board: the cells that the reason speaks of.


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
    remark: str = ""
    shows: list[Any] = []  # As in a hint.


class Review(Reply, frozen=True):
    chances: list[float]  # Seat 0's in each view, with a draw as a half.
    mistake: Mistake | None
    moves: list[Judged] = []
    accuracy: list[float | None] = []  # Each side's, from 0 to 1.
    verdict: str = ""  # On the mistake, or on there being none.
    summary: list[str] = []  # A sentence on each side's accuracy.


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
    worth: str = ""


class Analysis(Reply, frozen=True):
    view: Any
    lines: list[Line]
    mover: int
    position: str
    start: str  # The position that `moves` lead from.
    moves: list[Any]
    options: dict[str, Any]
    winners: list[int] | None = None  # If the game is over.
    verdict: str = ""  # If it is not.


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
    lines: list[str] = []  # On the last page: all of the pages, added up.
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
    next: int  # An unsolved one, at the player's own level.
    task: str = ""
    remark: str = ""  # `{played}` is the defence's last move.
    daily: str | None = None  # The server's date, if it is that day's puzzle.
    solvers: list[str] = []
    streak: int = 0
    company: str = ""  # Those two, as a sentence.


class Lesson(Reply, frozen=True):
    step: int
    steps: int
    view: Any
    mover: int
    status: Solving
    text: str  # What to do; why that try was wrong; or, once it is solved, what happened.
    hint: Any


class Learning(Reply, frozen=True):
    """How far the player has come."""

    ladders: dict[str, str]  # By game, its levels in a line.
    lines: list[str]
    plots: dict[str, list[float]]  # By title, the oldest first.


class Chart(Reply, frozen=True):
    columns: list[str]
    rows: dict[str, list[str]]
    key: dict[str, str]
    edge: float
    caption: str = ""


class Drill(Reply, frozen=True):
    hand: str
    view: Any
    right: bool | None = None  # Of the last answer,
    remark: str | None = None  # and why.
