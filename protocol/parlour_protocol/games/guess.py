"""Number guessing on the wire."""

from typing import Literal

from msgspec import Struct

from parlour_protocol.description import Description, Option
from parlour_protocol.events import Event

NAME = "guess"

ABOUT = Description(
    NAME,
    "Number guessing",
    "Too high, too low, correct",
    "race",
    rules=(
        "Find the secret whole number before your tries run out. After each guess you hear too "
        "high, too low or correct. A repeated guess, or one outside the first range, is free.",
        "With others it is a race for the same number. All guess at their own pace, and the "
        "fewest tries wins. A tie is shared.",
    ),
    options=(
        Option("low", "Lowest number", "1"),
        Option("high", "Highest number", "100"),
        Option("tries", "Tries", "just enough"),
    ),
)

Answer = Literal["high", "low", "correct"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    low: int = 1
    high: int = 100
    tries: int | None = None


class Move(Struct, frozen=True):
    number: int


class Guessed(Event):
    seat: int
    tries: int


class Guess(Struct, frozen=True):
    number: int
    answer: Answer
    between: tuple[int, int]  # What was left after it.


class View(Struct, frozen=True):
    low: int
    high: int
    tries: int
    guesses: tuple[Guess, ...]
    between: tuple[int, int]
    tries_left: int | None  # Nil for a watcher.
    used: tuple[int, ...]  # Each seat's tries.
    secret: int | None
    done: str | None = None  # Why the receiver guesses no more.
