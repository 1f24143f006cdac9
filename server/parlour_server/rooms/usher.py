"""Getting a player into a room: a new one, a chosen one, or whichever is waiting."""

from typing import Any

from parlour_protocol import requests as ask
from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State
from parlour_protocol.system.allowance import Allowance
from parlour_server.games import game_named
from parlour_server.games.interface import AnyGame, Table
from parlour_server.rooms import seating
from parlour_server.rooms.codes import PRIVATE_LENGTH, new_code, read_code
from parlour_server.rooms.hall import Hall
from parlour_server.rooms.limits import Limits
from parlour_server.rooms.post import Link
from parlour_server.rooms.record import Record
from parlour_server.rooms.room import Room
from parlour_server.store.players import Player

SHORTEST_CLOCK = 5
LONGEST_CLOCK = 24 * 60 * 60


class Usher:
    def __init__(self, hall: Hall, limits: Limits) -> None:
        self._hall = hall
        self._limits = limits
        self._wrong_codes = Allowance(hall.clock.now, limits.wrong_tries_a_minute, 60)

    def match(self, link: Link, player: Player, request: ask.Match) -> State:
        """Here rather than in the client, so that two who ask at once meet."""
        game = game_named(request.game)
        options = _read_options(game, request.options)
        for room in self._hall.noticeboard.listed():
            if room.game is game and room.record.options == options and _is_open_to(room, player):
                return self.join(link, player, ask.Join(room.code))
        create = ask.Create(game.name, request.options, ["me", "open"])
        return self.create(link, player, create, quick=True)

    def create(self, link: Link, player: Player, request: ask.Create, quick: bool = False) -> State:
        game = game_named(request.game)
        options = _read_options(game, request.options)
        if request.clock is not None and not SHORTEST_CLOCK <= request.clock <= LONGEST_CLOCK:
            raise Refusal("bad_options", f"A clock gives from {SHORTEST_CLOCK} seconds to a day.")
        plan = seating.seating_plan(game, request.seats)
        if len(self._hall.rooms) - self._is_alone(player) >= self._limits.rooms:
            raise Refusal("server_full", "The server has no space for another room. Join one.")
        code = new_code(request.private, self._hall.archive.store.has)
        self._step_out(link, player, code)
        record = Record(
            code,
            game.name,
            options,
            request.private,
            player.id,
            [None] * len(plan),
            request.clock,
            request.hints,
            quick,
        )
        room = self._hall.handle(self._hall.archive.add(record))
        seating.open_room(room, player, plan)
        return self._hall.publish_for(room, player.id)

    def join(self, link: Link, player: Player, request: ask.Join) -> State:
        code = read_code(request.room)
        room = self._hall.find(code)
        guessing = len(code) >= PRIVATE_LENGTH and not (room and room.knows(player.id))
        if guessing and self._wrong_codes.wait(link.address):
            raise Refusal("rate_limited", "Too many wrong codes. Try again in a minute.")
        if room is None or not (room.record.members or room.knows(player.id)):
            if guessing:
                self._wrong_codes.spend(link.address)
            raise Refusal("no_room", f"There is no room {code} here. Check the code.")
        inside, seated = player.id in room.record.members, player.id in room.people()
        if inside and (seated or request.watch):
            self._hall.noticeboard.unfollow(link)
            return self._with_chat(room, player)
        seat = None if request.watch and not seated else seating.seat_for(room, player)
        if seat is None and room.watchers() >= self._limits.watchers:
            raise Refusal("room_full", f"Room {code} has as many watchers as it can hold.")
        if not inside:
            self._step_out(link, player, code)
        seating.enter(room, player, seat)
        return self._with_chat(room, player)

    def _with_chat(self, room: Room, player: Player) -> State:
        state = self._hall.publish_for(room, player.id)
        state.chat = room.record.chat
        return state

    def park(self, room: Room, player: Player, sparing: str = "") -> None:
        if not room.running or room.people() != {player.id}:
            raise Refusal("not_allowed", "Only a game that no other person sits in can be parked.")
        seating.park(room, player.id)
        older = [code for code in self._hall.archive.store.parked_by(player.id) if code != sparing]
        self._hall.archive.remove_parked(older[self._limits.parked_games - 1 :])
        self._hall.publish(room)

    def _step_out(self, link: Link, player: Player, going_to: str) -> None:
        """Leave the old room for a new one. This is the last check that can refuse."""
        if room := self._hall.room_of(player.id):
            people = room.people()
            if not (room.running and player.id in people):
                seating.leave(room, player.id)
                self._hall.publish(room)
            elif len(people) == 1:
                self.park(room, player, sparing=going_to)
            else:
                raise Refusal("in_room", f"You are playing in room {room.code}. Leave it first.")
        self._hall.noticeboard.unfollow(link)

    def _is_alone(self, player: Player) -> bool:
        """Whether the player's room would close, or be put away, if they went."""
        room = self._hall.room_of(player.id)
        return room is not None and len(room.record.members) == 1


def _read_options(game: AnyGame, asked: dict[str, Any]) -> Any:
    options = read(asked, game.options_type, "bad_options", "Check the options")
    if objection := game.objection(options):
        raise Refusal("bad_options", objection)
    return options


def _is_open_to(room: Room, player: Player) -> bool:
    """Whether a quick match may lead here."""
    if not any(map(room.is_present, room.people() - {player.id})):
        return False
    admits = room.status == "waiting" or isinstance(room.game, Table)
    return bool(admits and seating.open_seats(room)) or seating.admits_latecomer(room)
