"""Playing one step of a lesson by the real rules. The steps are in lessons.toml."""

from typing import Any

from msgspec import Struct, convert, to_builtins

from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Lesson
from parlour_protocol.vocabulary import Solving
from parlour_server.games.chance import Lot, Scripted
from parlour_server.games.interface import AnyGame, Table
from parlour_server.notation.scores import board_named, read_score


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    task: str
    right: list[dict[str, Any]]
    wrong: str
    then: str
    position: str = ""
    options: dict[str, Any] = {}
    before: list[dict[str, Any]] = []
    chance: list[Lot] = []


def attempt(game: AnyGame, steps: list[Step], at: int, tried: dict[str, Any] | None) -> Lesson:
    step, chance = steps[at], Scripted(steps[at].chance)
    state = _position(game, step, chance)
    (seat,) = game.to_act(state)
    # A step may give only a part of the move, and then the first legal one with it is the hint.
    legal = to_builtins(board_named(game.name).legal_moves(state)) if game.two_sided else step.right
    hint = next(move for move in legal if _is_right(step, move))

    def answer(status: Solving, text: str, shown: Any = state) -> Lesson:
        return Lesson(at, len(steps), game.view(shown, seat), seat, status, text, hint)

    if tried is None:
        return answer("going", step.task)
    move = read(tried, game.move_type, "bad_message", "That is not a move of this game")
    try:
        if _is_right(step, to_builtins(move)):
            return answer("solved", step.then, game.apply(state, seat, move, chance)[0])
        if game.two_sided:  # For the rule that it breaks, if any.
            game.apply(state, seat, move, chance)
    except Refusal as refusal:
        return answer("wrong", refusal.message)
    return answer("wrong", step.wrong)


def _is_right(step: Step, move: dict[str, Any]) -> bool:
    return any(wanted.items() <= move.items() for wanted in step.right)


def _position(game: AnyGame, step: Step, chance: Scripted) -> Any:
    options = convert(step.options, game.options_type)
    if game.two_sided:
        return read_score(step.position, board_named(game.name), options).positions[-1]
    state = game.start(options, 1, chance)
    state = game.sit(state, 0, None) if isinstance(game, Table) else state
    for move in step.before:
        state = game.apply(state, 0, convert(move, game.move_type), chance)[0]
    return state
