"""Getting into a room (a new one, a chosen one, or whichever is waiting), and out of it."""

from dataclasses import dataclass
from typing import Any

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Left, State, Unfinished
from parlour_protocol.text import read_room_code
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.games import game_named
from parlour_server.games.interface import Table
from parlour_server.notation.scores import board_named, read_score
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.membership import Membership
from parlour_server.rooms.model import leaving, seating
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.codes import PRIVATE_LENGTH
from parlour_server.rooms.model.options import read_options, read_pace
from parlour_server.rooms.model.room import Room
from parlour_server.rooms.model.views import listing, slow_listings
from parlour_server.rooms.requests.catalogue import Catalogue
from parlour_server.rooms.saving import RoomStorage
from parlour_server.rooms.store.rooms import RoomStore


@dataclass
class Joining:
    core: Core
    rooms: LiveRooms
    storage: RoomStorage
    stored_rooms: RoomStore
    membership: Membership
    catalogue: Catalogue

    def __post_init__(self) -> None:
        self.wrong_codes = self.core.rate_limit(self.core.limits.wrong_tries_a_minute)

    @open_to(a_player)
    def match(self, caller: Caller, request: ask.Match) -> State:
        """Here rather than in the client, so that two who ask at once meet."""
        game = game_named(request.game)
        options = read_options(game, request.options, request.clock)
        for room in self.rooms.listed():
            if (
                room.game is game
                and room.record.options == options
                and room.record.start is None
                and not room.record.days
                and request.clock in (None, room.record.clock)
                and _is_waiting_for_one_more(room, caller.player)
            ):
                return self.join(caller, ask.Join(room.code))
        return self.create(
            caller,
            ask.Create(game.name, request.options, ["me", "open"], clock=request.clock),
            quick=True,
        )

    @open_to(a_player)
    def create(self, caller: Caller, request: ask.Create, quick: bool = False) -> State:
        game, player = game_named(request.game), caller.player
        options = read_options(game, request.options, request.clock)
        plan = seating.seating_plan(game, request.seats, request.fixed)
        plan = [self.catalogue.checked_seat(game, who, player.id) for who in plan]
        how: dict[str, Any] = {"hints": request.hints, "quick": quick}
        how |= read_pace(game, request.clock, request.days)
        if request.days:
            self.membership.check_slow_limit(player)
            if sorted(plan) != ["me", "open"]:
                raise Refusal("bad_options", "A slow game is between you and another person.")
        if request.start is not None:
            score = read_score(request.start, board_named(game.name), options)
            options, how["start"] = score.options, score.positions[-1]
            if how["start"].outcome:
                raise Refusal("bad_notation", "That game is over. Start from an earlier position.")
        self.membership.step_out(player)
        room = self.membership.new_room(game, options, len(plan), player.id, request.private, **how)
        return self._enter(caller, seating.open_room(room, player, plan))

    @open_to(a_player)
    def join(self, caller: Caller, request: ask.Join) -> State:
        code, player, address = read_room_code(request.room), caller.player, caller.peer.address
        room = self.rooms.find(code)
        guessing = len(code) >= PRIVATE_LENGTH and not (room and room.knows(player.id))
        if guessing and self.wrong_codes.wait(address):
            raise Refusal("rate_limited", "Too many wrong codes. Try again in a minute.")
        if room is None or not (
            room.is_in_use or room.knows(player.id) or room.status == "waiting"
        ):
            if guessing:
                self.wrong_codes.spend(address)
            raise Refusal("no_room", f"There is no room {code} here. Check the code.")
        inside, seated = player.id in room.record.members, player.id in room.people()
        if inside and (seated or request.watch):
            return self._enter(caller, Change(room))
        watching = request.watch and not seated
        if watching and room.watchers() >= self.core.limits.watchers:
            raise Refusal("room_full", f"Room {code} has as many watchers as it can hold.")
        if room.record.days and not (watching or seated) and seating.open_seats(room):
            self.membership.check_slow_limit(player)
        change = (seating.watch if watching else seating.sit_down)(room, player)
        if not inside:
            self.membership.step_out(player, except_room=code)
        return self._enter(caller, change)

    @open_to(a_player)
    def seat(self, caller: Caller, request: ask.Seat) -> State:
        room = self.rooms.own_room(caller.player.id, request.room)
        who = self.catalogue.checked_seat(room.game, request.who, caller.player.id)
        if room.record.days:
            self.membership.check_slow_limit(caller.player)
        change = seating.give_seat(room, caller.player, request.seat, who)
        return self.rooms.apply_for(change, caller.player.id)

    @open_to(a_player)
    def leave(self, caller: Caller, request: ask.Leave) -> Left:
        change = leaving.leave(
            self.rooms.own_room(caller.player.id, request.room), caller.player.id
        )
        self.rooms.apply(change)
        return Left(leaving.summary(change, caller.player))

    @open_to(a_player)
    def park(self, caller: Caller, request: ask.Park) -> Left:
        room = self.rooms.own_room(caller.player.id, request.room)
        if room.is_tournament_game:
            raise Refusal("not_allowed", "A tournament's game cannot be put aside.")
        if room.holds(caller.player.id) or not room.is_kept_for(caller.player.id):
            raise Refusal("not_allowed", "Only a game that no other person sits in can be parked.")
        self.membership.step_out(caller.player)
        return Left()

    @open_to(a_player)
    def unfinished(self, caller: Caller, request: ask.Unfinished) -> Unfinished:
        player = caller.player.id
        parked = (self.storage.load(code, False) for code in self.stored_rooms.parked_by(player))
        rooms = [self.rooms.room_of(player), *parked]
        own = [r for r in rooms if r and r.status != "over" and player in r.people()]
        slow = slow_listings(self.rooms.slow_games_of(player), player, self.core.clock.now())
        return Unfinished([*(listing(room) for room in own if not room.record.days), *slow])

    def _enter(self, caller: Caller, change: Change) -> State:
        self.membership.announce_entry(caller.player.id)
        state = self.membership.with_chat(change, caller.player.id)
        return self.membership.entry_fields.added_to(state, state, caller.player.id)


def _is_waiting_for_one_more(room: Room, player: Player) -> bool:
    if not any(map(room.is_present, room.people() - {player.id})):
        return False
    admits = room.status == "waiting" or isinstance(room.game, Table)
    return bool(admits and seating.open_seats(room)) or seating.admits_latecomer(room)
