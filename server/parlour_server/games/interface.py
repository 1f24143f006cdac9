"""What a game must say for a room to run it.

Rules are pure: states are immutable, and no method reads a clock, a file or a generator.
"""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from parlour_protocol.description import Description
from parlour_protocol.events import Event
from parlour_protocol.requests import Who
from parlour_server.games.chance import Chance

Options = TypeVar("Options")
State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")
T = TypeVar("T")

Reason = Literal["won", "draw", "out_of_tries", "resigned", "time", "left", "removed"]


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    reason: Reason


class Purse(Struct, frozen=True):
    """What a player takes away from a table, and brings back to it."""

    balance: int
    wins: int = 0
    losses: int = 0
    stake: int = 0  # The money that they started with.
    rounds: int = 0


Turn = tuple[State, Sequence[Event]]


# Not an ABC, which makes `isinstance` slow. mypy still insists on the abstract methods.
class Game(Generic[Options, State, Move, View]):
    about: ClassVar[Description]
    options_type: type[Options]
    state_type: type[State]
    move_type: type[Move]

    # These follow from `about`.
    name: ClassVar[str]
    seats: ClassVar[range]
    default_seats: ClassVar[tuple[Who, ...]]
    # Two sides that take turns and hide nothing: they can swap, or share a keyboard, and only
    # a clock hurries them.
    two_sided: ClassVar[bool]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if about := vars(cls).get("about"):
            cls.name, cls.seats = about.name, range(about.seats[0], about.seats[1] + 1)
            cls.two_sided = about.kind == "board"
            cls.default_seats = ("me", *("open",) * (about.seats[0] - 1))

    def objection(self, options: Options) -> str | None:
        """The rule that these options break, if any."""
        return None

    def is_practice(self, options: Options) -> bool:
        """Whether a game with these options counts in no standings."""
        return False

    @abstractmethod
    def start(self, options: Options, seats: int, chance: Chance) -> State: ...

    @abstractmethod
    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> Turn[State]:
        """Make a move, or raise a Refusal that names the rule it broke."""

    @abstractmethod
    def to_act(self, state: State) -> list[int]:
        """The seats that the game waits for."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What a seat may see, or a watcher. Build it from allowed fields, never by deleting."""

    @abstractmethod
    def time_out(self, state: State, seat: int, chance: Chance) -> Turn[State]:
        """Go on without a seat that took too long. It must no longer be waited for in vain."""

    def outcome(self, state: State) -> Outcome | None:
        return None

    def patience(self, state: State) -> float | None:
        """The seconds for which a seat may keep another person waiting. None: for ever."""
        return None

    def shared_wait(self, state: State) -> Hashable:
        """What is waited for, if one time runs for all seats until that changes.

        None gives each seat its own time, afresh for each move.
        """
        return None


class Contest(Game[Options, State, Move, View]):
    """A game that starts when every seat is taken, and comes to an outcome."""

    @abstractmethod
    def concede(self, state: State, seat: int, reason: Reason) -> State: ...

    def in_play(self, state: State, seat: int) -> bool:
        """Whether a seat still has anything to concede, in a game that is not over."""
        return True

    def with_latecomer(self, state: State) -> State | None:
        """The game with one more seat, if someone could still fairly join it."""
        return None

    def time_out(self, state: State, seat: int, chance: Chance) -> Turn[State]:
        return self.concede(state, seat, "time"), ()


class Hunt(Contest[Options, State, Move, View]):
    """A race that many rooms can run at once, for one secret."""

    @abstractmethod
    def together(self, options: Options, sizes: Sequence[int], chance: Chance) -> list[State]:
        """A start for each room. None has an outcome, or shows the secret, until `finish`."""

    @abstractmethod
    def points(self, state: State, seat: int) -> int:
        """For a seat that is no longer in play. Fewer tries give more, and a miss none."""

    @abstractmethod
    def finish(self, state: State) -> State: ...


class Table(Game[Options, State, Move, View]):
    """A game against the house. People sit down and leave, and only an event's table ends."""

    minimum: ClassVar[int]  # The smallest bet.
    stack: ClassVar[int]  # What everyone starts an event with.

    @abstractmethod
    def with_rounds(self, state: State, last: int, played: int | None = None) -> State:
        """For an event. Everyone must then bet in each round, and none follows the last."""

    @abstractmethod
    def rounds_played(self, state: State) -> int: ...

    @abstractmethod
    def is_mid_round(self, state: State) -> bool:
        """Whether it is too late to bet on this one."""

    @abstractmethod
    def finish(self, state: State) -> State:
        """End an event's table, and hand back every bet."""

    @abstractmethod
    def sit(self, state: State, seat: int, purse: Purse | None) -> State:
        """Seat a player, or bring back one who stood up with a bet still riding."""

    @abstractmethod
    def stand_up(self, state: State, seat: int, chance: Chance) -> Turn[State]:
        """Go on without a player, whose bets in play ride until they are settled."""

    @abstractmethod
    def riding(self, state: State, seat: int) -> int:
        """The money that a seat has on the table."""

    @abstractmethod
    def purse(self, state: State, seat: int) -> Purse | None:
        """None for someone who never took chips."""

    @abstractmethod
    def clear(self, state: State, seat: int) -> State:
        """Empty a seat that has nothing riding."""


AnyGame = Game[Any, Any, Any, Any]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
