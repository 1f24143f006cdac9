"""A room as each person may see it."""

from msgspec import to_builtins
from msgspec.structs import replace

from parlour_protocol.replies import Listing, SeatInfo, State
from parlour_server.ai import OPPONENTS
from parlour_server.games.interface import Contest
from parlour_server.rooms import seating
from parlour_server.rooms.room import Room

RESTING = "The AIs rest, as no one has played for a while. Play, or come in again, to wake them."


def seat_infos(room: Room) -> list[SeatInfo | None]:
    return [
        None
        if s is None
        else SeatInfo(s.name, bool(s.level) or room.is_present(s.player), s.level, s.left)
        for s in room.record.seats
    ]


def listing(room: Room) -> Listing:
    options, joinable = to_builtins(room.record.options), seating.admits_latecomer(room)
    return Listing(room.code, room.game.name, room.status, seat_infos(room), options, joinable)


class Audience:
    """Those who look on, and all that they see which a mere move cannot change.

    It holds until the room is `altered`, so that a move costs only what differs.
    """

    def __init__(self, room: Room) -> None:
        self._room = room
        people = room.people()
        self._setting = _setting(room, people)
        self._is_alone = len(people) < 2
        self._hints = room.allows_hints()
        self._contest = room.game if isinstance(room.game, Contest) else None
        self._opponent = OPPONENTS[room.game.name] if room.has_ai() else None
        self._members = [
            (player, room.seat_of(player), _offers(room, player))
            for player in room.record.members
            if player in room.online
        ]

    def snapshots(self, time_left: list[float | None]) -> dict[int, State]:
        room, contest, states = self._room, self._contest, {}
        record, game, position, to_act = room.record, room.game, room.book.state, room.to_act()
        view = notice = None
        if self._opponent:
            notice = RESTING if room.is_resting() else self._opponent.handicap()
        for player, you, can in self._members:
            if self._is_alone:  # And so perhaps playing both sides.
                you = room.seat_of(player)
            # A two-sided game hides nothing, so one view serves all.
            if position is not None and (view is None or not game.two_sided):
                view = game.view(position, _eyes(room, you) if record.lineup else you)
            if you is not None and to_act:
                if contest and contest.in_play(position, you):
                    can = ["resign", *can]
                if self._hints and you in to_act:
                    can = [*can, "hint"]
            states[player] = replace(
                self._setting,
                version=record.version,
                you=you,
                to_act=to_act,
                acted=record.acted.get(player, 0),
                view=view,
                events=room.events,
                result=record.result,
                can=can,
                time_left=time_left,
                notice=notice,
            )
        return states


def _setting(room: Room, people: set[int]) -> State:
    record = room.record
    state = State(
        room=record.code,
        game=record.game,
        status=room.status,
        seats=seat_infos(room),
        winners=None,
        reason=None,
        # Each snapshot has its own.
        version=0,
        you=None,
        to_act=[],
        acted=0,
        view=None,
        events=[],
    )
    state.private, state.clock, state.watchers = (
        record.private,
        record.clock,
        len(record.members.keys() - people),
    )
    state.draws, score = record.draws, [sitter.wins if sitter else 0 for sitter in record.seats]
    if record.draws or any(score):
        state.score = score
    if outcome := record.outcome:
        state.winners, state.reason = list(outcome.winners), outcome.reason
        state.lineup = record.lineup
        state.rematch = [seat for player in record.rematch for seat in room.seats_of(player)]
    return state


def _eyes(room: Room, seat: int | None) -> int | None:
    """Someone who sat down after the game ended did not play it, and sees it as a watcher."""
    lineup = room.record.lineup
    return None if seat is not None and lineup[seat] != room.sitter(seat).name else seat


def _offers(room: Room, player: int) -> list[str]:
    can = []
    if not all(room.record.seats) and seating.open_seats(room):
        if not room.seats_of(player):
            can.append("sit")
        if seating.may_invite(room, player) and room.status != "over":
            can.append("invite")
    if room.claimable(player) is not None:
        can.append("claim")
    if player not in room.record.rematch and seating.may_ask_rematch(room, player):
        can.append("rematch")
    return can
