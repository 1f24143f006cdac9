"""Taking a move back on a board: at once against the AI, and by consent between people."""

from collections.abc import Callable, Sequence
from typing import Any

from parlour_protocol.refusal import Refusal
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.room import Room

MOST_STEPS_UNDONE = 300  # In a game, which is read whole for each takeback.


def asking_seat(room: Room) -> int | None:
    """An offer lapses with the next move."""
    seat, count = room.record.takeback or (0, -1)
    return seat if seat >= 0 and count == room.log.count and room.running else None


def _declined(room: Room, seat: int) -> tuple[int, int]:
    """Stored in place of its request, so that it cannot ask again in this position."""
    return -1 - seat, room.log.count


def plies_to_undo(room: Room, seat: int) -> int:
    """To come to where that seat last moved."""
    is_waiting = seat != room.log.state.mover
    return 1 if is_waiting or room.sitter(0).player == room.sitter(1).player else 2


def is_open(room: Room, seat: int) -> bool:
    """In a running game on a board, outside a tournament."""
    record = room.record
    if record.takeback:
        if (asking := asking_seat(room)) is not None:
            return asking != seat
        if record.takeback == _declined(room, seat):
            return False
    # Once both have moved it need not be worked out how far back each would go.
    plies = room.log.count - record.first_of_game - record.undone
    return record.undone < MOST_STEPS_UNDONE and (plies > 1 or plies >= plies_to_undo(room, seat))


def take_back(room: Room, player: int, accept: bool, line: Callable[[], Sequence[Any]]) -> Change:
    """`line` gives the game's positions so far."""
    seat, asking = room.seat_of(player), asking_seat(room)
    if seat is None or not (room.running and room.game.two_sided) or room.record.tournament:
        raise Refusal(
            "not_allowed",
            "A takeback is for your own running game on a board, outside a tournament.",
        )
    if not accept:
        return (
            Change(room)
            if asking is None
            else Change(room)
            .record(takeback=_declined(room, asking))
            .announce(room.sitter(seat).name, "declined")
        )
    if asking == seat:
        return Change(room)
    if not is_open(room, seat):
        if room.record.takeback == _declined(room, seat):
            raise Refusal("not_allowed", "That has been declined.")
        raise Refusal("not_allowed", "There is no move that you can take back.")
    if asking is None and len(room.people()) > 1:
        return Change(room).record(takeback=(seat, room.log.count))
    plies = plies_to_undo(room, seat := seat if asking is None else asking)
    change = Change(room).record(takeback=None, undone=room.record.undone + plies + 1)
    return change.step("take_back", seat, (plies, line()[-1 - plies]))
