"""A room as each person may see it."""

from parlour_protocol.replies import Listing, SeatInfo, State
from parlour_server.games.interface import Contest
from parlour_server.rooms import seating
from parlour_server.rooms.room import Room


def seat_infos(room: Room) -> list[SeatInfo | None]:
    return [
        None
        if s is None
        else SeatInfo(s.name, bool(s.level) or room.is_present(s.player), s.level, s.left)
        for s in room.record.seats
    ]


def listing(room: Room) -> Listing:
    return Listing(room.code, room.game.name, room.status, seat_infos(room))


def snapshots(room: Room, players: list[int], time_left: list[float | None]) -> dict[int, State]:
    record, state = room.record, room.book.state
    outcome, status, to_act, seats = record.outcome, room.status, room.to_act(), seat_infos(room)
    watchers = room.watchers()
    rematch = [seat for player in record.rematch for seat in room.seats_of(player)]
    score = [sitter.wins if sitter else 0 for sitter in record.seats]
    states = {}
    for player in players:
        you = room.seat_of(player)
        states[player] = State(
            room=record.code,
            game=record.game,
            version=record.version,
            status=status,
            seats=seats,
            you=you,
            to_act=to_act,
            acted=record.acted.get(player, 0),
            view=None if state is None else room.game.view(state, _eyes(room, player, you)),
            events=room.events,
            winners=list(outcome.winners) if outcome else None,
            reason=outcome.reason if outcome else None,
            private=record.private,
            lineup=record.lineup,
            rematch=rematch,
            watchers=watchers,
            score=score if record.draws or any(score) else [],
            draws=record.draws,
            result=record.result,
            can=_can(room, player, you) + ["hint"] * (you in to_act and room.allows_hints()),
            clock=record.clock,
            time_left=time_left,
        )
    return states


def _eyes(room: Room, player: int, seat: int | None) -> int | None:
    """Someone who sat down after the game ended did not play it, and sees it as a watcher."""
    lineup = room.record.lineup
    return None if lineup and seat is not None and lineup[seat] != room.sitter(seat).name else seat


def _can(room: Room, player: int, seat: int | None) -> list[str]:
    can = []
    if not all(room.record.seats) and seating.open_seats(room):
        if not room.seats_of(player):
            can.append("sit")
        if seating.may_invite(room, player) and room.status != "over":
            can.append("invite")
    if room.running:
        game = room.game
        if seat is not None and isinstance(game, Contest) and game.in_play(room.book.state, seat):
            can.append("resign")
        if room.claimable(player) is not None:
            can.append("claim")
    elif seating.may_ask_rematch(room, player) and player not in room.record.rematch:
        can.append("rematch")
    return can
