"""Getting into a room (a new one, a chosen one, or whichever is waiting), and out of it."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from parlour_protocol import requests as ask
from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Left, State, Unfinished
from parlour_protocol.system.allowance import Allowance
from parlour_server.games import game_named
from parlour_server.games.interface import AnyGame, Table
from parlour_server.limits import Limits
from parlour_server.notation.scores import board_named, read_score
from parlour_server.room import leaving, seating
from parlour_server.room.change import Change
from parlour_server.room.room import Room
from parlour_server.room.views import listing
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.outbox import Asker
from parlour_server.runtime.room_storage import RoomStorage
from parlour_server.service.catalogue import Catalogue
from parlour_server.service.codes import PRIVATE_LENGTH, read_code
from parlour_server.service.lobby import Lobby
from parlour_server.service.placing import Placing
from parlour_server.service.play import own_room
from parlour_server.service.talk import Talk
from parlour_server.store.players import Player
from parlour_server.store.rooms import RoomStore

SHORTEST_CLOCK = 5
LONGEST_CLOCK = 24 * 60 * 60


@dataclass
class Joining:
    rooms: LiveRooms
    storage: RoomStorage
    stored_rooms: RoomStore
    placing: Placing
    lobby: Lobby
    talk: Talk
    catalogue: Catalogue
    limits: Limits
    wrong_codes: Allowance

    def match(self, asker: Asker, request: ask.Match) -> State:
        """Here rather than in the client, so that two who ask at once meet."""
        game = game_named(request.game)
        options = read_options(game, request.options, request.clock)
        for room in self.lobby.listed():
            if (
                room.game is game
                and room.record.options == options
                and room.record.start is None
                and request.clock in (None, room.record.clock)
                and _is_waiting_for_one_more(room, asker.player)
            ):
                return self.join(asker, ask.Join(room.code))
        return self.create(
            asker,
            ask.Create(game.name, request.options, ["me", "open"], clock=request.clock),
            quick=True,
        )

    def create(self, asker: Asker, request: ask.Create, quick: bool = False) -> State:
        game, player = game_named(request.game), asker.player
        options = read_options(game, request.options, request.clock)
        plan = seating.seating_plan(game, request.seats)
        plan = [self.catalogue.checked_seat(game, who) for who in plan]
        how: dict[str, Any] = {"clock": request.clock, "hints": request.hints, "quick": quick}
        if request.start is not None:
            score = read_score(request.start, board_named(game.name), options)
            options, how["start"] = score.options, score.positions[-1]
            if how["start"].outcome:
                raise Refusal("bad_notation", "That game is over. Start from an earlier position.")
        self.placing.step_out(player)
        room = self.placing.new_room(game, options, len(plan), player.id, request.private, **how)
        return self._enter(asker, seating.open_room(room, player, plan))

    def join(self, asker: Asker, request: ask.Join) -> State:
        code, player, address = read_code(request.room), asker.player, asker.peer.address
        room = self.rooms.find(code)
        guessing = len(code) >= PRIVATE_LENGTH and not (room and room.knows(player.id))
        if guessing and self.wrong_codes.wait(address):
            raise Refusal("rate_limited", "Too many wrong codes. Try again in a minute.")
        if room is None or not (room.is_in_use or room.knows(player.id)):
            if guessing:
                self.wrong_codes.spend(address)
            raise Refusal("no_room", f"There is no room {code} here. Check the code.")
        inside, seated = player.id in room.record.members, player.id in room.people()
        if inside and (seated or request.watch):
            return self._enter(asker, Change(room))
        watching = request.watch and not seated
        if watching and room.watchers() >= self.limits.watchers:
            raise Refusal("room_full", f"Room {code} has as many watchers as it can hold.")
        change = (seating.watch if watching else seating.sit_down)(room, player)
        if not inside:
            self.placing.step_out(player, except_room=code)
        return self._enter(asker, change)

    def seat(self, asker: Asker, request: ask.Seat) -> State:
        room = own_room(self.rooms, asker.player.id, request.room)
        who = self.catalogue.checked_seat(room.game, request.who)
        change = seating.give_seat(room, asker.player, request.seat, who)
        return self.rooms.apply_for(change, asker.player.id)

    def leave(self, asker: Asker, request: ask.Leave) -> Left:
        change = leaving.leave(own_room(self.rooms, asker.player.id, request.room), asker.player.id)
        self.rooms.apply(change)
        return Left(leaving.summary(change, asker.player))

    def park(self, asker: Asker, request: ask.Park) -> Left:
        room = own_room(self.rooms, asker.player.id, request.room)
        if room.is_tournament_game:
            raise Refusal("not_allowed", "A tournament's game cannot be put aside.")
        if not room.running or room.people() != {asker.player.id}:
            raise Refusal("not_allowed", "Only a game that no other person sits in can be parked.")
        self.placing.step_out(asker.player)
        return Left()

    def unfinished(self, asker: Asker, request: ask.Unfinished) -> Unfinished:
        player = asker.player.id
        parked = (self.storage.load(code, False) for code in self.stored_rooms.parked_by(player))
        rooms = [self.rooms.room_of(player), *parked]
        return Unfinished([listing(r) for r in rooms if r and r.running and player in r.people()])

    def _enter(self, asker: Asker, change: Change) -> State:
        self.lobby.unfollow(asker.peer)
        state = self.rooms.apply_for(change, asker.player.id)
        return replace(state, chat=self.talk.heard_by(asker.player.id, change.room.record.chat))


def read_options(game: AnyGame, asked: dict[str, Any], clock: float | None = None) -> Any:
    options = read(asked, game.options_type, "bad_options", "Check the options")
    for option in game.about.options:
        if option.choices and getattr(options, option.name) not in option.choices:
            raise Refusal("bad_options", f"{option.label} is one of: {', '.join(option.choices)}.")
    if objection := game.objection(options):
        raise Refusal("bad_options", objection)
    if clock is not None and not SHORTEST_CLOCK <= clock <= LONGEST_CLOCK:
        raise Refusal("bad_options", f"A clock gives from {SHORTEST_CLOCK} seconds to a day.")
    return options


def _is_waiting_for_one_more(room: Room, player: Player) -> bool:
    """Whether someone there is waiting for one more."""
    if not any(map(room.is_present, room.people() - {player.id})):
        return False
    admits = room.status == "waiting" or isinstance(room.game, Table)
    return bool(admits and seating.open_seats(room)) or seating.admits_latecomer(room)
