"""The time for a turn. It runs only while someone is kept waiting."""

from collections.abc import Hashable

from msgspec.structs import replace

from parlour_server.rooms.model.change import Change, without
from parlour_server.rooms.model.room import Room, TurnClock


def timed_turns(room: Room) -> dict[int, Hashable]:
    """For each person who can be hurried now, the turn that they are on. Seats may share one."""
    game, log = room.game, room.log
    if not room.running or not (room.record.clock if game.two_sided else game.patience(log.state)):
        return {}
    shared = game.shared_wait(log.state)
    people = (seat for seat in room.to_act() if (s := room.record.seats[seat]) and not s.level)
    return {seat: shared or (seat, log.last_step_of.get(seat)) for seat in people}


def with_clocks_set(room: Room, now: float) -> Room:
    """Start, stop or drop each clock, as the room now stands."""
    turns = timed_turns(room)
    if not (turns or room.clocks):
        return room
    limit, clocks = _time_limit(room) if turns else None, {}
    for turn in turns.values():
        clock = room.clocks.get(turn)
        if clock and clock.since is not None:
            if limit or clock.left(now):  # One that ran out during an outage begins anew.
                clocks[turn] = clock if limit else TurnClock(clock.left(now))
        elif clock or limit:
            clocks[turn] = TurnClock(clock.seconds if clock else limit or 0, now if limit else None)
    return replace(room, clocks=clocks)


def clocks_by_seat(room: Room) -> dict[int, TurnClock]:
    if not (clocks := room.clocks):
        return {}
    return {seat: clocks[turn] for seat, turn in timed_turns(room).items() if turn in clocks}


def time_out(turn: Hashable, room: Room) -> Change:
    change = Change(room).update(clocks=without(room.clocks, turn))
    for seat in timed_turns(room):
        if timed_turns(change.room).get(seat) == turn:
            change.announce(room.sitter(seat).name, "timed_out").step("time_out", seat)
    return change


def _time_limit(room: Room) -> float | None:
    """With no clock, people are hurried only while another person sits waiting for them."""
    if room.hold:
        return None
    if room.record.days or room.is_in_rounds:
        return room.record.clock
    if room.record.clock:
        return room.record.clock if any(map(room.is_present, room.people())) else None
    to_act = room.to_act()
    idle = (s for seat, s in enumerate(room.record.seats) if s and seat not in to_act)
    is_waiting = any(room.is_present(s.player) and not s.left for s in idle)
    return room.game.patience(room.log.state) if is_waiting else None
