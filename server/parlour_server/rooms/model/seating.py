"""Coming into a room, taking a seat, and asking for a rematch."""

from collections.abc import Container, Sequence
from itertools import count
from typing import cast

from msgspec.structs import replace

from parlour_protocol.description import ai_name
from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Level, Who
from parlour_server.core.peer import Player
from parlour_server.games.interface import AnyGame, Contest, Purse, Table
from parlour_server.rooms.model.change import Change, without
from parlour_server.rooms.model.record import Sitter
from parlour_server.rooms.model.room import Room


def seating_plan(game: AnyGame, asked: Sequence[Who] | None, is_fixed: bool) -> list[Who]:
    plan = list(game.default_seats if asked is None else asked)
    fewest, most = game.about.seats
    if len(plan) not in game.seats:
        wanted = most if fewest == most else f"{fewest} to {most}"
        raise Refusal("bad_options", f"This game has {wanted} seats, not {len(plan)}.")
    if plan.count("me") > 1 and not game.two_sided:
        raise Refusal("bad_options", "In this game one person takes one seat.")
    if isinstance(game, Table) and not is_fixed:
        plan += ["open"] * (most - len(plan))
    return plan


def open_room(room: Room, maker: Player, plan: Sequence[Who]) -> Change:
    sitters: list[Sitter | None] = []
    for who in plan:
        sitters.append(None if who == "open" else _sitter(sitters, maker, who))
    return seat_all(Change(room).record(members={maker.id: maker.name}), sitters)


def seat_all(change: Change, sitters: Sequence[Sitter | None]) -> Change:
    """In a new room."""
    people = {s.player: s.name for s in sitters if s and s.player is not None}
    change.record(members={**change.room.record.members, **people})
    if isinstance(change.room.game, Table):
        change.start()
    taken = {seat: sitter for seat, sitter in enumerate(sitters) if sitter}
    for seat, sitter in taken.items():
        _fill(change, seat, sitter)
    for seat in taken:
        change.sitter(seat, since=change.room.log.count)  # They all sat down at once.
    return _start_if_full(change)


def seat_with_purse(change: Change, sitter: Sitter, purse: Purse) -> Change:
    """At an event's table."""
    record = change.room.record
    members = {**record.members, sitter.player: sitter.name} if sitter.player else record.members
    change.record(members=members, purses={**record.purses, sitter.player or 0: purse})
    _fill(change.announce(sitter.name, "sat"), record.seats.index(None), sitter)
    return change


def ai_sitter(level: Level, taken: Container[str]) -> Sitter:
    names = (ai_name(level) + (f" {n}" if n > 1 else "") for n in count(1))
    return Sitter(next(name for name in names if name not in taken), level=level)


def open_seats(room: Room) -> list[int]:
    if (room.parked_by() is not None and room.running) or room.record.tournament is not None:
        return []
    return [seat for seat, sitter in enumerate(room.record.seats) if sitter is None]


def admits_latecomer(room: Room) -> bool:
    """A quick match starts as soon as it can, and grows for as long as its rules allow."""
    game, record = room.game, room.record
    if not (record.quick and room.running and len(record.seats) + 1 in game.seats):
        return False
    return isinstance(game, Contest) and game.with_latecomer(room.log.state) is not None


def watch(room: Room, player: Player) -> Change:
    return _admit(room, player).announce(player.name, "watching")


def sit_down(room: Room, player: Player) -> Change:
    """In the player's own seat if they have one here, or else in any."""
    change, own = _admit(room, player), room.seats_of(player.id)
    # Someone who has left an event's table comes back through the event.
    if (
        own
        and not (room.is_in_rounds and room.sitter(own[0]).left)
        and room.parked_by() in (None, player.id)
    ):
        change.announce(player.name, "back")
        if room.sitter(own[0]).left:
            change.sitter(own[0], left=False)
            if isinstance(room.game, Table):
                change.step("sit", own[0])
        _start_if_full(change)
    elif free := open_seats(room):
        _take(change, free[0], Sitter(player.name, player.id))
    elif admits_latecomer(room) and room.parked_by() is None:
        latecomer = Sitter(player.name, player.id, since=room.log.count + 1)
        change.record(seats=(*room.record.seats, latecomer)).announce(player.name, "sat")
        change.step("sit", len(room.record.seats))
    else:
        raise Refusal(
            "room_full", f"Every seat in room {room.code} is taken. You can watch instead."
        )
    return change


def may_invite(room: Room, player: int) -> bool:
    host = room.record.host
    return player == host or (player in room.people() and not room.is_present(host))


def give_seat(room: Room, player: Player, seat: int, who: Who) -> Change:
    if who == "open":
        raise Refusal("bad_message", "A seat goes to `me` or to the AI, such as `ai:hard`.")
    if seat >= len(room.record.seats):
        raise Refusal("bad_message", f"The seats here are 0 to {len(room.record.seats) - 1}.")
    if who == "me" and room.seats_of(player.id):
        raise Refusal("in_room", "You have a seat here already.")
    if who != "me" and room.record.days:
        raise Refusal("not_allowed", "A slow game is between two people.")
    if who != "me" and not may_invite(room, player.id):
        raise Refusal("not_allowed", "Only the player who made the room can seat the AI.")
    if seat not in open_seats(room):
        raise Refusal("room_full", "That seat is taken.")
    return _take(_admit(room, player), seat, _sitter(room.record.seats, player, who))


def may_ask_rematch(room: Room, player: int) -> bool:
    is_open = room.record.outcome is not None and room.record.tournament is None
    return is_open and (player in (people := room.people()) or not people)


def ask_rematch(room: Room, player: Player, level: Level | None = None) -> Change:
    if not isinstance(room.game, Contest):
        raise Refusal("illegal_move", "A table has no rematch. Bet again to play on.")
    if room.record.tournament is not None:
        raise Refusal("not_allowed", "A tournament has no rematch. It seats you for each game.")
    if room.status != "over":
        raise Refusal("illegal_move", "A rematch can be asked for when the game is over.")
    if not may_ask_rematch(room, player.id):
        raise Refusal("not_allowed", "You are watching. The players decide on a rematch.")
    if player.id in room.record.rematch:
        return Change(room)
    change = Change(room).record(rematch=(*room.record.rematch, player.id))
    if level:
        if not (room.game.two_sided and len(seats := room.ai_seats()) == 1):
            raise Refusal("not_allowed", "A level is for a game against the AI, on a board.")
        change.seat(seats[0], ai_sitter(level, ()))
        change.record(
            draws=0, seats=tuple(s and replace(s, wins=0) for s in change.room.record.seats)
        )
    return rematch_if_agreed(change.announce(player.name, "rematch"))


def rematch_if_agreed(change: Change) -> Change:
    room, record = change.room, change.room.record
    if not record.rematch:
        return change
    people, agreed = room.people(), set(filter(room.is_present, record.rematch))
    # A race goes on without those who have gone, for as long as it still has two.
    gone = {player for player in people if len(agreed) > 1 and not room.is_present(player)}
    if not people - gone <= agreed:
        return change
    seats = [None if sitter and sitter.player in gone else sitter for sitter in record.seats]
    seats = seats[::-1] if room.game.two_sided else seats
    while len(seats) > 2 and None in seats:
        seats.remove(None)
    change.record(seats=tuple(seats), outcome=None, result=None, lineup=(), rematch=())
    return _start_if_full(change.update(log=room.log.from_checkpoint(None)))


def _admit(room: Room, player: Player) -> Change:
    members = {**room.record.members, player.id: player.name}
    return Change(room).record(members=members).update(attended_at=room.log.count)


def _sitter(others: Sequence[Sitter | None], player: Player, who: Who) -> Sitter:
    if who == "me":
        return Sitter(player.name, player.id)
    return ai_sitter(cast(Level, who.removeprefix("ai:")), {s.name for s in others if s})


def _fill(change: Change, seat: int, sitter: Sitter) -> None:
    change.seat(seat, sitter)
    if isinstance(change.room.game, Table):
        purses, player = change.room.record.purses, sitter.player or 0
        change.record(purses=without(purses, player)).step("sit", seat, purses.get(player))
        change.sitter(seat, since=change.room.log.count, brought=purses.get(player))


def _take(change: Change, seat: int, sitter: Sitter) -> Change:
    rivals = tuple(rival and replace(rival, wins=0) for rival in change.room.record.seats)
    _fill(change.announce(sitter.name, "sat").record(draws=0, seats=rivals), seat, sitter)
    if change.room.status == "over" and sitter.player is not None:
        # Sitting down after a game can only mean wanting the next one.
        rematch_if_agreed(change.record(rematch=(*change.room.record.rematch, sitter.player)))
    return _start_if_full(change)


def _start_if_full(change: Change) -> Change:
    room = change.room
    if room.status == "waiting" and all(room.record.seats) and room.parked_by() is None:
        change.start()
    return change
