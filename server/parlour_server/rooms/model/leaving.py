"""Going from a room: for a moment, for a while, or for good."""

from parlour_protocol.replies import Summary
from parlour_server.core.peer import Player
from parlour_server.games.interface import Contest, Reason, Table
from parlour_server.rooms.model.change import Change, without
from parlour_server.rooms.model.play import concede
from parlour_server.rooms.model.room import Room
from parlour_server.rooms.model.seating import rematch_if_agreed


def drop_out(room: Room, player: Player) -> Change:
    """The connection has gone. The seat is kept, but no new game may start on an old offer."""
    return _withdraw_offer(Change(room), player.id).announce(player.name, "away")


def come_back(room: Room, player: Player) -> Change:
    change = _withdraw_offer(Change(room), player.id)  # Their dropping out may not have been saved.
    return change.update(overdue=room.overdue - {player.id}).announce(player.name, "back")


def park(room: Room, player: Player) -> Change:
    """Go elsewhere, and keep the seat."""
    members = without(room.record.members, player.id)
    return Change(room).record(members=members).announce(player.name, "away")


def leave(room: Room, player: int, reason: Reason = "resigned") -> Change:
    members, seat = without(room.record.members, player), room.seat_of(player)
    change = Change(room).record(members=members).update(overdue=room.overdue - {player})
    if room.record.host == player and members:
        change.record(host=min(members, key=lambda member: member not in room.people()))
    if seat is not None and isinstance(room.game, Table):
        # The AI does not play on in an empty room, so it stands up too and the bets are played out.
        stand_up(change, [seat] if members or room.is_in_rounds else [seat, *room.ai_seats()])
    elif seat is not None:
        _give_up(change, player, seat, reason)
        if reason == "resigned" and not room.holds(player):  # No one was kept waiting.
            own = set(room.seats_of(player))
            change.results = [each for each in change.results if not own <= set(each.unmoved)]
    change.announce(room.record.members[player], "removed" if reason == "removed" else "left")
    return rematch_if_agreed(_withdraw_offer(change, player))


def end_parked(room: Room, player: Player) -> Change:
    """As if its player had come back and left, except that no standings count a loss for it."""
    change = leave(
        Change(room).record(members={**room.record.members, player.id: player.name}).room,
        player.id,
        "left",
    )
    change.before = room
    return change.cut_short()


def summary(leaving: Change, player: Player) -> Summary | None:
    """For someone who has left a table."""
    room, table, seat = leaving.room, leaving.room.game, leaving.before.seat_of(player.id)
    if seat is None or not isinstance(table, Table):
        return None
    purse, riding = room.record.purses.get(player.id), 0
    if room.record.seats[seat]:
        purse, riding = table.purse(room.log.state, seat), table.riding(room.log.state, seat)
    return Summary(player.name, purse.wins, purse.losses, purse.balance, riding) if purse else None


def close(room: Room) -> Change:
    """Empty a room for good. A game has no result, but a sitting has."""
    change, seats = Change(room).record(members={}, tournament=None), room.record.seats
    if isinstance(room.game, Table):
        stand_up(change, [seat for seat, s in enumerate(seats) if s and not s.left])
    return change.record(seats=(None,) * len(seats))


def _withdraw_offer(change: Change, player: int) -> Change:
    return change.record(rematch=tuple(p for p in change.room.record.rematch if p != player))


def stand_up(change: Change, seats: list[int]) -> Change:
    for seat in seats:
        change.sitter(seat, left=True)
        if change.room.running:
            change.step("stand_up", seat)
    return change


def _give_up(change: Change, player: int, seat: int, reason: Reason) -> None:
    room = change.room
    assert isinstance(room.game, Contest)
    if room.running and room.game.in_play(room.log.state, seat):
        # A race goes on without them, just as if they had gone by themselves.
        concede(change, seat, reason if reason != "removed" or room.game.two_sided else "left")
    for own in change.room.seats_of(player):
        if change.room.running:
            change.sitter(own, left=True)
        else:
            change.seat(own, None)
