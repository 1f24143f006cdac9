"""A room as each person may see it."""

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from parlour_protocol.events import Event
from parlour_protocol.replies import Listing, Person, SeatInfo, State
from parlour_protocol.vocabulary import Can, Doing
from parlour_server.core.peer import Player
from parlour_server.games.interface import Contest
from parlour_server.rooms.model import seating, takebacks
from parlour_server.rooms.model.clocks import clocks_by_seat
from parlour_server.rooms.model.deadlines import may_have_deadlines
from parlour_server.rooms.model.room import Room

RESTING = "The AIs rest, as no one has played for a while. Play, or come in again, to wake them."


def listing(room: Room) -> Listing:
    options, joinable = to_builtins(room.record.options), seating.admits_latecomer(room)
    seats, days = _seat_infos(room), room.record.days
    return Listing(room.code, room.game.name, room.status, seats, options, joinable, days)


def slow_listings(rooms: list[Room], player: int, now: float) -> list[Listing]:
    """The most urgent first."""

    def own(room: Room) -> Listing:
        left = max(filter(None, _time_left(room, now)), default=None)
        return replace(
            listing(room), your_turn=room.seat_of(player) in room.to_act(), time_left=left
        )

    return sorted(map(own, rooms), key=lambda each: (not each.your_turn, each.time_left or 0))


def onlooker_state(room: Room, now: float) -> State:
    """For someone who is not in the room."""
    return replace(
        _setting(room, room.people()),
        version=room.version,
        to_act=room.to_act(),
        view=room.game.view(room.log.state, None),
        time_left=_time_left(room, now),
    )


def person(player: Player, room: Room | None, is_host: bool) -> Person:
    if room is None:
        return Person(player.name, "free", host=is_host)
    doing: Doing = "watching"
    if player.id in room.people():
        doing = "playing" if room.running else "waiting" if room.status == "waiting" else "free"
    if room.record.private or doing == "free":
        return Person(player.name, doing, host=is_host)
    return Person(player.name, doing, room.game.name, room.code, is_host)


class Audience:
    """Those who look on, and all that they see which a mere move cannot change."""

    def __init__(self, room: Room, ai_exists: bool) -> None:
        people = room.people()
        self.has_ai_seats = bool(room.ai_seats())
        self.may_have_timers = self.has_ai_seats or may_have_deadlines(room)
        self._setting = _setting(room, people)
        self._is_alone = len(people) < 2
        self._hints = ai_exists and room.running and room.allows_hints()
        self._takebacks = room.game.two_sided and room.record.tournament is None
        self._contest = room.game if isinstance(room.game, Contest) else None
        self._groups = _group_viewers(room, ai_exists)

    def states(
        self, room: Room, events: list[Event], now: float, handicap: str | None = None
    ) -> dict[int, State]:
        contest, states, view = self._contest, {}, None
        game, position, to_act = room.game, room.log.state, room.to_act()
        notice = RESTING if self.has_ai_seats and room.is_resting() else handicap
        if room.record.outcome and room.advice:
            notice = room.advice.sentence
        elif to_act and room.hold:
            notice = room.hold
        time_left = _time_left(room, now) if room.clocks else []
        asking = takebacks.asking_seat(room) if room.record.takeback else None
        for viewers in self._groups:
            player, can = viewers.player, viewers.can
            you = room.seat_of(player) if self._is_alone else viewers.seat  # Alone, on both sides.
            # A two-sided game hides nothing, so one view serves all.
            if position is not None and (view is None or not game.two_sided):
                view = game.view(
                    position, _seat_seen_from(room, you) if room.record.lineup else you
                )
            if you is not None and to_act:
                can = ["resign", *can] if contest and contest.in_play(position, you) else [*can]
                if self._hints and you in to_act:
                    can.append("hint")
                if self._takebacks and takebacks.is_open(room, you):
                    can.append("takeback")
            states[player] = replace(
                self._setting,
                version=room.version,
                you=you,
                to_act=to_act,
                acted=room.acted.get(player, 0),
                view=view,
                events=events,
                can=can,
                time_left=time_left,
                notice=notice,
                takeback=asking,
            )
            for other in viewers.others:
                states[other] = states[player]
        return states


class _Viewers(Struct):
    player: int
    seat: int | None
    can: list[Can]
    others: list[int]  # Watchers who see just the same, and so share one state.


def _group_viewers(room: Room, ai_exists: bool) -> list[_Viewers]:
    groups: dict[object, _Viewers] = {}
    for player in room.record.members:
        if player in room.online:
            you, can = room.seat_of(player), _offers(room, player, ai_exists)
            key = player if you is not None or player in room.acted else tuple(can)
            if key in groups:
                groups[key].others.append(player)
            else:
                groups[key] = _Viewers(player, you, can, [])
    return list(groups.values())


def _seat_infos(room: Room) -> list[SeatInfo | None]:
    seats = [
        SeatInfo(s.name, bool(s.level) or room.is_present(s.player), s.level, s.left) if s else None
        for s in room.record.seats
    ]
    if room.record.tournament is not None and (names := room.record.lineup):
        # A seat that has been left is open to no one.
        return [seat or SeatInfo(name, False) for seat, name in zip(seats, names, strict=True)]
    return seats


def _setting(room: Room, people: set[int]) -> State:
    record, outcome = room.record, room.record.outcome
    score = [sitter.wins if sitter else 0 for sitter in record.seats]
    return State(
        room=room.code,
        game=record.game,
        status=room.status,
        seats=_seat_infos(room),
        winners=list(outcome.winners) if outcome else None,
        reason=outcome.reason if outcome else None,
        private=record.private,
        clock=record.clock,
        days=record.days,
        watchers=len(record.members.keys() - people),
        draws=record.draws,
        score=score if (record.draws or any(score)) and not record.tournament else [],
        result=record.result,
        next_level=room.advice.level if outcome and room.advice else None,
        tournament=record.tournament,
        lineup=list(record.lineup),
        rematch=[seat for player in record.rematch for seat in room.seats_of(player)],
        # Each state has its own.
        version=0,
        you=None,
        to_act=[],
        acted=0,
        view=None,
        events=[],
    )


def _time_left(room: Room, now: float) -> list[float | None]:
    clocks = clocks_by_seat(room).items()
    left = {seat: round(clock.left(now), 1) for seat, clock in clocks if clock.since is not None}
    return [left.get(seat) for seat in range(len(room.record.seats))] if left else []


def _seat_seen_from(room: Room, seat: int | None) -> int | None:
    """Someone who sat down after the game ended did not play it, and sees it as a watcher."""
    lineup = room.record.lineup
    return None if seat is not None and lineup[seat] != room.sitter(seat).name else seat


def _offers(room: Room, player: int, ai_exists: bool) -> list[Can]:
    can: list[Can] = []
    if not all(room.record.seats) and seating.open_seats(room):
        if not room.seats_of(player):
            can.append("sit")
        if ai_exists and seating.may_invite(room, player) and room.status != "over":
            can += [] if room.record.days else ["invite"]
    if room.overdue and room.claimable(player) is not None:
        can.append("claim")
    if (
        room.record.outcome
        and player not in room.record.rematch
        and seating.may_ask_rematch(room, player)
    ):
        can.append("rematch")
    return can
