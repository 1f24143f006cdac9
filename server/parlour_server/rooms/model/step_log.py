"""A game as a checkpoint and the steps since. Playing, restoring and replaying all use `take`."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct, convert

from parlour_protocol.events import Event, TakenBack
from parlour_server.games.chance import Chance, Lot, Recorded, Scripted
from parlour_server.games.interface import AnyGame, Contest, Hunt, Purse, Table, Turn

Act = Literal[
    "move", "time_out", "concede", "sit", "stand_up", "clear", "take_back", "extend", "finish"
]

# A page is turned after this many steps, so a table that has run all night restores at once.
PAGE_STEPS = 64


class Step(Struct, frozen=True, array_like=True):
    act: Act
    seat: int
    # The move, the reason for conceding, the purse brought to a table, an event's last round, or
    # how many plies are taken back and the position before them.
    detail: Any
    drawn: tuple[Lot, ...]


class Page(Struct, array_like=True):
    """A checkpoint that has been left behind, with the steps that followed it."""

    checkpoint: Any
    steps: tuple[Step, ...]


def take(game: AnyGame, state: Any, act: Act, seat: int, detail: Any, chance: Chance) -> Turn[Any]:
    match act:
        case "move":
            return game.apply(state, seat, convert(detail, game.move_type), chance)
        case "take_back":
            return convert(detail[1], game.state_type), [TakenBack(seat, detail[0])]
        case "time_out":
            return game.time_out(state, seat, chance)
        case "concede" if isinstance(game, Contest):
            return game.concede(state, seat, detail), ()
        case "sit" if isinstance(game, Contest):
            return game.with_latecomer(state), ()
        case "sit" if isinstance(game, Table):
            return game.sit(state, seat, convert(detail, Purse | None)), ()
        case "stand_up" if isinstance(game, Table):
            return game.stand_up(state, seat, chance)
        case "clear" if isinstance(game, Table):
            return game.clear(state, seat), ()
        case "extend" if isinstance(game, Table):
            return game.with_rounds(state, detail), ()
        case "finish" if isinstance(game, Table | Hunt):
            return game.finish(state), ()
    raise ValueError(f"{game.name} has no step called {act}")


class StepLog(Struct, frozen=True):
    checkpoint: Any
    state: Any  # None while a room waits for its game.
    count: int  # Of all the room's steps, those before the checkpoint too.
    steps: tuple[Step, ...] = ()
    last_step_of: Mapping[int, int] = {}  # By seat.

    @property
    def first(self) -> int:
        """How many steps came before the checkpoint."""
        return self.count - len(self.steps)

    def after(
        self, game: AnyGame, act: Act, seat: int, detail: Any, chance: Chance
    ) -> tuple["StepLog", Sequence[Event]]:
        recorded, count = Recorded(chance), self.count + 1
        state, events = take(game, self.state, act, seat, detail, recorded)
        steps = (*self.steps, Step(act, seat, detail, tuple(recorded.drawn)))
        # After a takeback each side's turn is a new one, for its clock and for an AI's search.
        last = {0: count, 1: count} if act == "take_back" else {**self.last_step_of, seat: count}
        return StepLog(self.checkpoint, state, count, steps, last), events

    def replayed(self, game: AnyGame, step: Step) -> tuple["StepLog", Sequence[Event]]:
        return self.after(game, step.act, step.seat, step.detail, Scripted(step.drawn))

    def from_checkpoint(self, state: Any) -> "StepLog":
        return StepLog(state, state, self.count, (), self.last_step_of)


class Moment(NamedTuple):
    """The game as it was seen after a change."""

    number: int  # Of the room's steps so far.
    state: Any
    step: Step | None = None
    events: tuple[Event, ...] = ()
