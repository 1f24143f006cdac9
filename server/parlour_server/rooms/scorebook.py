"""A game as a checkpoint and the steps since. Playing, restoring and replaying all use `take`."""

from typing import Any, Literal

from msgspec import Struct, convert

from parlour_server.games.chance import Chance, Lot, Recorded, Scripted
from parlour_server.games.interface import AnyGame, Contest, Purse, Table, Turn

Act = Literal["move", "time_out", "concede", "sit", "stand_up", "clear"]

# A page is turned after this many steps, so a table that has run all night restores at once.
PAGE_STEPS = 64


class Step(Struct, frozen=True, array_like=True):
    act: Act
    seat: int
    detail: Any  # The move, the reason for conceding, or the purse brought to a table.
    drawn: tuple[Lot, ...]


class Page(Struct, array_like=True):
    """A checkpoint that has been left behind, with the steps that followed it."""

    checkpoint: Any
    steps: list[Step]


def take(game: AnyGame, state: Any, act: Act, seat: int, detail: Any, chance: Chance) -> Turn[Any]:
    match act:
        case "move":
            return game.apply(state, seat, convert(detail, game.move_type), chance)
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
    raise ValueError(f"{game.name} has no step called {act}")


class Scorebook:
    def __init__(self, game: AnyGame, checkpoint: Any = None, first: int = 0) -> None:
        self.game = game
        self.checkpoint = self.state = checkpoint
        self.first = first  # How many steps the room took before the checkpoint,
        self.count = first  # and how many in all.
        self.steps: list[Step] = []
        self.last_step_of: dict[int, int] = {}

    def write(self, act: Act, seat: int, detail: Any, chance: Chance) -> Turn[Any]:
        recorded = Recorded(chance)
        turn = take(self.game, self.state, act, seat, detail, recorded)
        self.state = turn[0]
        self.steps.append(Step(act, seat, detail, tuple(recorded.drawn)))
        self.count = self.last_step_of[seat] = self.count + 1
        return turn

    def rewrite(self, step: Step) -> Turn[Any]:
        return self.write(step.act, step.seat, step.detail, Scripted(step.drawn))

    def turn_page(self, state: Any) -> None:
        self.first, self.steps = self.count, []
        self.checkpoint = self.state = state
