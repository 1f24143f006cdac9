"""A finished game played again from its stored pages, by the same steps as in play."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import convert, msgpack

from parlour_protocol.refusal import Refusal
from parlour_server.games import GAMES
from parlour_server.games.interface import Table
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.room import Room
from parlour_server.rooms.model.step_log import Moment, Page, Step, StepLog
from parlour_server.rooms.store.rooms import RoomStore

log = logging.getLogger("parlour")


def moments(store: RoomStore, result: Result, start: int, end: int) -> Iterator[Moment]:
    """The game as it stood after `start` steps, and then after each move up to step `end`."""
    latest = None
    for moment in _steps(store, result, start, end):
        if latest is None:
            latest = moment
        elif moment.events or _moves_or_repays(moment, latest, result):
            yield latest
            latest = moment
        elif moment.number == latest.number + 1 and _clears_another_seat(moment.step, result):
            # That happened in the same change as the move which settled the seat's bet.
            latest = latest._replace(number=moment.number, state=moment.state)
    if latest:
        yield latest


def main_line(played: Iterable[Moment]) -> list[Moment]:
    """Without the moves that were taken back."""
    line: list[Moment] = []
    for moment in played:
        if moment.step and moment.step.act == "take_back":
            del line[-moment.step.detail[0] :]
        else:
            line.append(moment)
    return line


def line_so_far(store: RoomStore, room: Room) -> list[Any]:
    """The positions of a running game on a board: from its stored pages, and then its log."""
    log, first = room.log, room.record.first_of_game
    played = list(
        moments(store, Result(room.game.name, room.id, first, log.first, ()), first, log.first)
    )
    steps = StepLog(log.checkpoint, log.checkpoint, log.first)
    played = played or [Moment(first, log.checkpoint)]
    for step in log.steps:
        steps = steps.replayed(room.game, step)[0]
        played.append(Moment(steps.count, steps.state, step))
    return [moment.state for moment in main_line(played)]


def _moves_or_repays(moment: Moment, before: Moment, result: Result) -> bool:
    """Leaving a table may hand a bet back, with no event."""
    game, step, sitting = GAMES[result.game], moment.step, result.sitting
    assert step is not None
    if step.act == "stand_up" and isinstance(game, Table) and sitting and sitting.seat == step.seat:
        return game.purse(moment.state, step.seat) != game.purse(before.state, step.seat)
    return step.act == "move"


def _clears_another_seat(step: Step | None, result: Result) -> bool:
    return bool(
        step and step.act == "clear" and result.sitting and step.seat != result.sitting.seat
    )


def _steps(store: RoomStore, result: Result, start: int, end: int) -> Iterator[Moment]:
    game, count = GAMES[result.game], start
    while count < end and (found := store.page_at(result.room, count)):
        first, encoded = found
        try:
            page = msgpack.decode(encoded, type=Page)
            checkpoint = convert(page.checkpoint, game.state_type)
            steps = StepLog(checkpoint, checkpoint, first)
            if first == start:
                yield Moment(first, checkpoint)
            for step in page.steps[: end - first]:
                steps, events = steps.replayed(game, step)
                if steps.count >= start:
                    yield Moment(steps.count, steps.state, step, tuple(events))
        except (Refusal, ValueError) as error:
            # A rule has been mended since. The result stands, and the replay ends here.
            log.info("A stored game of %s cannot be replayed to its end: %s", game.name, error)
            return
        if steps.count <= count:
            return
        count = steps.count
