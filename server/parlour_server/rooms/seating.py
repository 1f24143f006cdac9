"""Coming into a room, taking a seat, asking for a rematch, and going."""

from collections.abc import Sequence
from itertools import count
from typing import cast

from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Summary
from parlour_protocol.requests import Level, Who
from parlour_server.games.interface import AnyGame, Contest, Reason, Table
from parlour_server.rooms.record import Sitter
from parlour_server.rooms.room import Room
from parlour_server.store.players import Player


def seating_plan(game: AnyGame, asked: Sequence[Who] | None) -> list[Who]:
    plan = list(game.default_seats if asked is None else asked)
    fewest, most = game.seats[0], game.seats[-1]
    if len(plan) not in game.seats:
        wanted = most if fewest == most else f"{fewest} to {most}"
        raise Refusal("bad_options", f"This game has {wanted} seats, not {len(plan)}.")
    if plan.count("me") > 1 and not game.two_sided:
        raise Refusal("bad_options", "In this game one person takes one seat.")
    if isinstance(game, Table):
        plan += ["open"] * (most - len(plan))
    return plan


def open_room(room: Room, host: Player, plan: Sequence[Who]) -> None:
    room.record.members[host.id] = host.name
    room.altered = True
    if isinstance(room.game, Table):
        room.start()
    for seat, who in enumerate(plan):
        if who != "open":
            _fill(room, seat, _sitter(room, host, who))
    for sitter in filter(None, room.record.seats):
        sitter.since = room.book.count  # They all sat down at once.
    _start_if_full(room)


def open_seats(room: Room) -> list[int]:
    if room.parked_by() is not None:
        return []
    return [seat for seat, sitter in enumerate(room.record.seats) if sitter is None]


def admits_latecomer(room: Room) -> bool:
    """A quick match starts as soon as it can, and grows for as long as its rules allow."""
    game, record = room.game, room.record
    if not (record.quick and room.running and len(record.seats) + 1 in game.seats):
        return False
    return isinstance(game, Contest) and game.with_latecomer(room.book.state) is not None


def seat_for(room: Room, player: Player) -> int:
    """The seat that a player would get by joining."""
    if room.parked_by() in (None, player.id):
        for seat in room.seats_of(player.id) or open_seats(room):
            return seat
        if admits_latecomer(room):
            return len(room.record.seats)
    raise Refusal("room_full", f"Every seat in room {room.code} is taken. You can watch instead.")


def enter(room: Room, player: Player, seat: int | None) -> None:
    room.record.members[player.id] = player.name
    room.attended_at = room.book.count
    if seat == len(room.record.seats):
        room.record.seats.append(Sitter(player.name, player.id))
        room.announce(player.name, "sat")
        room.step("sit", seat)
        room.sitter(seat).since = room.book.count
    elif seat is None:
        room.announce(player.name, "watching")
    elif sitter := room.record.seats[seat]:
        room.announce(player.name, "back")
        if sitter.left:
            sitter.left = False
            if isinstance(room.game, Table):
                room.step("sit", seat)
    else:
        _take(room, seat, Sitter(player.name, player.id))


def may_invite(room: Room, player: int) -> bool:
    host = room.record.host
    return player == host or (player in room.people() and not room.is_present(host))


def give_seat(room: Room, player: Player, seat: int, who: Who) -> None:
    if who == "open":
        raise Refusal("bad_message", "A seat goes to `me` or to the AI, such as `ai:hard`.")
    if seat >= len(room.record.seats):
        raise Refusal("bad_message", f"The seats here are 0 to {len(room.record.seats) - 1}.")
    if who == "me" and room.seats_of(player.id):
        raise Refusal("in_room", "You have a seat here already.")
    if who != "me" and not may_invite(room, player.id):
        raise Refusal("not_allowed", "Only the player who made the room can seat the AI.")
    if seat not in open_seats(room):
        raise Refusal("room_full", "That seat is taken.")
    _take(room, seat, _sitter(room, player, who))


def may_ask_rematch(room: Room, player: int) -> bool:
    return bool(room.record.outcome) and (player in (people := room.people()) or not people)


def ask_rematch(room: Room, player: Player) -> None:
    if not isinstance(room.game, Contest):
        raise Refusal("illegal_move", "A table has no rematch. Bet again to play on.")
    if room.status != "over":
        raise Refusal("illegal_move", "A rematch can be asked for when the game is over.")
    if not may_ask_rematch(room, player.id):
        raise Refusal("not_allowed", "You are watching. The players decide on a rematch.")
    if player.id not in room.record.rematch:
        room.record.rematch.append(player.id)
        room.announce(player.name, "rematch")
        _rematch_if_agreed(room)


def drop_out(room: Room, player: Player) -> None:
    """The connection has gone. The seat is kept, but no new game may start on an old offer."""
    if player.id in room.record.rematch:
        room.record.rematch.remove(player.id)
    room.announce(player.name, "away")


def park(room: Room, player: int) -> None:
    """Go elsewhere, and keep the seat."""
    room.announce(room.record.members.pop(player), "away")


def leave(room: Room, player: int, reason: Reason = "resigned") -> Summary | None:
    record, seat = room.record, room.seat_of(player)
    name = record.members.pop(player)
    room.overdue.discard(player)
    if record.host == player and record.members:
        record.host = min(record.members, key=lambda member: member not in room.people())
    summary = None
    if seat is not None and isinstance(room.game, Table):
        summary = _cash_out(room, seat)
    elif seat is not None:
        _give_up(room, player, seat, reason)
    room.announce(name, "left")
    if player in record.rematch:
        record.rematch.remove(player)
    _rematch_if_agreed(room)
    return summary


def close(room: Room) -> None:
    """Empty a room that no one has come back to. A game has no result, but a sitting has."""
    room.record.members.clear()
    if isinstance(room.game, Table):
        _stand_up(room, [seat for seat, s in enumerate(room.record.seats) if s and not s.left])
    room.record.seats = [None] * len(room.record.seats)
    room.altered = True


def _stand_up(room: Room, seats: list[int]) -> None:
    for seat in seats:
        room.sitter(seat).left = True
        room.step("stand_up", seat)


def _cash_out(room: Room, seat: int) -> Summary | None:
    table, sitter = room.game, room.sitter(seat)
    assert isinstance(table, Table) and sitter.player is not None
    # The AI does not play on in an empty room, so it stands up too and the bets are played out.
    going = [seat]
    if not room.record.members:
        going += [other for other, s in enumerate(room.record.seats) if s and s.level]
    _stand_up(room, going)
    if room.record.seats[seat]:
        purse, riding = table.purse(room.book.state, seat), table.riding(room.book.state, seat)
    else:
        purse, riding = room.record.purses.get(sitter.player), 0
    if purse is None:
        return None
    return Summary(sitter.name, purse.wins, purse.losses, purse.balance, riding)


def _give_up(room: Room, player: int, seat: int, reason: Reason) -> None:
    assert isinstance(room.game, Contest)
    if room.running and room.game.in_play(room.book.state, seat):
        room.concede(seat, reason)
    for own in room.seats_of(player):
        if room.running:
            room.sitter(own).left = True
        else:
            room.record.seats[own] = None


def _sitter(room: Room, player: Player, who: Who) -> Sitter:
    if who == "me":
        return Sitter(player.name, player.id)
    level = cast(Level, who.removeprefix("ai:"))
    taken = {sitter.name for sitter in room.record.seats if sitter}
    names = (f"{level.title()} AI" + (f" {n}" if n > 1 else "") for n in count(1))
    return Sitter(next(name for name in names if name not in taken), level=level)


def _fill(room: Room, seat: int, sitter: Sitter) -> None:
    room.record.seats[seat] = sitter
    if isinstance(room.game, Table):
        purse = None if sitter.player is None else room.record.purses.pop(sitter.player, None)
        room.step("sit", seat, purse)
        sitter.since, sitter.brought = room.book.count, purse


def _take(room: Room, seat: int, sitter: Sitter) -> None:
    room.announce(sitter.name, "sat")
    room.attended_at = room.book.count
    room.record.draws = 0
    for rival in filter(None, room.record.seats):
        rival.wins = 0
    _fill(room, seat, sitter)
    if room.status == "over" and sitter.player is not None:
        # Sitting down after a game can only mean wanting the next one.
        room.record.rematch.append(sitter.player)
        _rematch_if_agreed(room)
    _start_if_full(room)


def _start_if_full(room: Room) -> None:
    if room.status == "waiting" and all(room.record.seats):
        room.start()


def _rematch_if_agreed(room: Room) -> None:
    record = room.record
    if record.rematch and room.people() <= set(record.rematch):
        record.outcome, record.result, record.lineup, record.rematch = None, None, [], []
        while record.quick and len(record.seats) > 2 and None in record.seats:
            record.seats.remove(None)
        if room.game.two_sided:
            record.seats.reverse()
        room.book.turn_page(None)
        _start_if_full(room)
