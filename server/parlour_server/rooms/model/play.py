"""What a player does in the game itself."""

from typing import Any

from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_server.games.interface import Contest, Reason
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.room import Room


def move(room: Room, player: int, move: dict[str, Any], n: int | None) -> Change:
    """Nothing changes for a move that was made already, or came too late."""
    acted = room.acted.get(player, 0)
    if n is not None and n < acted:
        return Change(room)
    if n is not None and n > acted:
        raise Refusal("out_of_step", f"`n` must be {acted}, the `acted` of your last state.")
    typed = read(move, room.game.move_type, "bad_message", "That is not a move of this game")
    return Change(room).step("move", _seat_in_play(room, player), typed)


def resign(room: Room, player: int) -> Change:
    if not isinstance(room.game, Contest):
        raise Refusal("illegal_move", "There is no resigning at a table. Leave to cash out.")
    seat = _seat_in_play(room, player)
    if not room.game.in_play(room.log.state, seat):
        raise Refusal("illegal_move", "You have finished. Wait for the others, or leave.")
    return concede(Change(room), seat, "resigned")


def claim(room: Room, player: int) -> Change:
    seat = room.claimable(player)
    if seat is None:
        raise Refusal("illegal_move", "A win can be claimed once the opponent is long away.")
    return concede(Change(room), seat, "left")


def concede(change: Change, seat: int, reason: Reason) -> Change:
    if reason == "resigned":
        change.announce(change.room.sitter(seat).name, "gave_up")
    return change.step("concede", seat, reason)


def _seat_in_play(room: Room, player: int) -> int:
    seat = room.seat_of(player)
    if seat is None:
        raise Refusal("not_your_turn", "You are watching. Take a seat to play.")
    if room.log.state is None:
        raise Refusal("not_your_turn", "The game starts when every seat is taken.")
    if room.record.outcome:
        raise Refusal("not_your_turn", "The game is over. Ask for a rematch to play again.")
    return seat
