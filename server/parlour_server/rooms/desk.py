"""Each request, turned into what it does to the rooms. Every check comes before any change."""

from functools import partial

from msgspec.structs import replace

from parlour_protocol import requests as ask
from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Left, Lobby, Reply, State, Unfinished
from parlour_server.games import GAMES
from parlour_server.rooms import seating
from parlour_server.rooms.codes import PRIVATE_LENGTH, new_code, read_code
from parlour_server.rooms.hall import Hall
from parlour_server.rooms.limits import Allowance, Limits
from parlour_server.rooms.post import Asker, Link
from parlour_server.rooms.reception import Reception
from parlour_server.rooms.record import Record
from parlour_server.rooms.room import Room
from parlour_server.rooms.snapshot import listing
from parlour_server.store.players import Player


class Desk:
    def __init__(self, hall: Hall, reception: Reception, limits: Limits) -> None:
        self._limits = limits
        self._wrong_codes = Allowance(hall.clock, limits.wrong_tries_a_minute, 60)
        self.hall = hall
        self._reception = reception

    def receive(self, link: Link, request: ask.Request) -> None:
        asker = Asker(link, request.ref)
        self.hall.attempt(partial(self._serve, asker, request), asker)

    def refuse(self, asker: Asker, error: Error) -> None:
        # Through the post like any answer, so that answers keep the order of their requests.
        self.hall.post.answer(asker, error)

    def disconnect(self, link: Link) -> None:
        self.hall.attempt(partial(self._reception.see_off, link))

    def _serve(self, asker: Asker, request: ask.Request) -> None:
        if isinstance(request, ask.Hello):
            self._reception.greet(asker, request)
        elif player := asker.link.player:
            self.hall.post.answer(asker, self._answer(asker.link, player, request))
        else:
            raise Refusal("bad_message", "Send `hello` first.")

    def _answer(self, link: Link, player: Player, request: ask.Request) -> Reply:
        match request:
            case ask.Join():
                return self._join(link, player, request)
            case ask.RoomRequest():
                return self._in_room(self._own_room(player, request.room), player, request)
            case ask.Create():
                return self._create(link, player, request)
            case ask.List():
                return self._list(link, player, request.after)
            case ask.Unfinished():
                return self._unfinished(player)
        raise NotImplementedError(type(request))

    def _in_room(self, room: Room, player: Player, request: ask.RoomRequest) -> Reply:
        match request:
            case ask.Move():
                applied = room.move(player.id, request.move, request.n)
                state = self._publish(room, player)
                state.applied = applied
                return state
            case ask.Leave():
                summary = seating.leave(room, player.id)
                self.hall.publish(room)
                return Left(summary)
            case ask.Seat():
                seating.give_seat(room, player, request.seat, request.who)
            case ask.Rematch():
                seating.ask_rematch(room, player)
            case ask.Resign():
                room.resign(player.id)
            case ask.Claim():
                room.claim(player.id)
        return self._publish(room, player)

    def _list(self, link: Link, player: Player, after: int) -> Lobby:
        board = self.hall.noticeboard
        page = board.page(after, board.listed())
        board.follow(link, after, page)
        return replace(page)  # The answer takes a `ref`, which the page to compare with must not.

    def _unfinished(self, player: Player) -> Unfinished:
        hall = self.hall
        rooms = [hall.room_of(player.id), *map(hall.find, hall.archive.newest_parked(player.id))]
        return Unfinished(
            [listing(r) for r in rooms if r and r.running and player.id in r.people()]
        )

    def _create(self, link: Link, player: Player, request: ask.Create) -> State:
        game = GAMES.get(request.game)
        if game is None:
            raise Refusal("bad_options", f"The games on this server are: {', '.join(GAMES)}.")
        options = read(request.options, game.options_type, "bad_options", "Check the options")
        if objection := game.objection(options):
            raise Refusal("bad_options", objection)
        plan = seating.seating_plan(game, request.seats)
        if len(self.hall.rooms) - self._is_alone(player) >= self._limits.rooms:
            raise Refusal("server_full", "The server has no space for another room. Join one.")
        code = new_code(request.private, self.hall.archive.store.has)
        self._step_out(link, player)
        record = Record(code, game.name, options, request.private, player.id, [None] * len(plan))
        room = self.hall.handle(self.hall.archive.add(record))
        seating.open_room(room, player, plan)
        return self._publish(room, player)

    def _join(self, link: Link, player: Player, request: ask.Join) -> State:
        code = read_code(request.room)
        room = self.hall.find(code)
        guessing = len(code) >= PRIVATE_LENGTH and not (room and room.knows(player.id))
        if guessing and self._wrong_codes.wait(link.address):
            raise Refusal("rate_limited", "Too many wrong codes. Try again in a minute.")
        if room is None or not (room.record.members or room.knows(player.id)):
            if guessing:
                self._wrong_codes.spend(link.address)
            raise Refusal("no_room", f"There is no room {code} here. Check the code.")
        inside, seated = player.id in room.record.members, player.id in room.people()
        if inside and (seated or request.watch):
            self.hall.noticeboard.unfollow(link)
            return self.hall.show(room, player.id)
        seat = None if request.watch and not seated else seating.seat_for(room, player)
        if seat is None and room.watchers() >= self._limits.watchers:
            raise Refusal("room_full", f"Room {code} has as many watchers as it can hold.")
        if not inside:
            self._step_out(link, player)
        seating.enter(room, player, seat)
        return self._publish(room, player)

    def _step_out(self, link: Link, player: Player) -> None:
        """Leave the old room for a new one. This is the last check that can refuse."""
        if room := self.hall.room_of(player.id):
            people = room.people()
            if not (room.running and player.id in people):
                seating.leave(room, player.id)
            elif len(people) == 1:
                seating.park(room, player.id)
                parked = self.hall.archive.store.parked_by(player.id)
                self.hall.archive.remove_parked(parked[self._limits.parked_games - 1 :])
            else:
                raise Refusal("in_room", f"You are playing in room {room.code}. Leave it first.")
            self.hall.publish(room)
        self.hall.noticeboard.unfollow(link)

    def _is_alone(self, player: Player) -> bool:
        """Whether the player's room would close, or be put away, if they went."""
        room = self.hall.room_of(player.id)
        return room is not None and len(room.record.members) == 1

    def _own_room(self, player: Player, code: str) -> Room:
        room = self.hall.room_of(player.id)
        if room is None or (room.code != code and room.code != read_code(code)):
            raise Refusal("no_room", f"You are not in a room {read_code(code)}. Join it first.")
        return room

    def _publish(self, room: Room, player: Player) -> State:
        state = self.hall.publish(room, but=player.id)
        assert state is not None
        return state
