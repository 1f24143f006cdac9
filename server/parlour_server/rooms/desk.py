"""Each request, turned into what it does to the rooms. Every check comes before any change."""

from msgspec.structs import replace

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Left, Lobby, Reply, Unfinished
from parlour_server.ai.thinker import Thinker
from parlour_server.rooms import chat, seating
from parlour_server.rooms.codes import read_code
from parlour_server.rooms.hall import Hall
from parlour_server.rooms.limits import Limits
from parlour_server.rooms.past import library
from parlour_server.rooms.post import Asker, Link
from parlour_server.rooms.reception import Reception
from parlour_server.rooms.room import Room
from parlour_server.rooms.snapshot import listing
from parlour_server.rooms.tutor import Tutor
from parlour_server.rooms.usher import Usher
from parlour_server.store.players import Player


class Desk:
    def __init__(self, hall: Hall, reception: Reception, thinker: Thinker, limits: Limits) -> None:
        self._tutor = Tutor(hall, thinker)
        self._usher = Usher(hall, limits)
        self.hall = hall
        self._reception = reception

    def receive(self, link: Link, request: ask.Request) -> None:
        if self.hall.is_closed:
            return
        asker = Asker(link, request.ref)
        self.hall.attempt(lambda: self._serve(asker, request), asker)

    def refuse(self, asker: Asker, error: Error) -> None:
        # Through the post like any answer, so that answers keep the order of their requests.
        self.hall.post.answer(asker, error)

    def disconnect(self, link: Link) -> None:
        self._tutor.stop(link)
        self.hall.attempt(lambda: self._reception.see_off(link))

    def _serve(self, asker: Asker, request: ask.Request) -> None:
        player = asker.link.player
        if player is None:
            if not isinstance(request, ask.Hello):
                raise Refusal("bad_message", "Send `hello` first.")
            self._reception.greet(asker, request)
        elif isinstance(request, ask.Move):
            room = self._own_room(player, request.room)
            applied = room.move(player.id, request.move, request.n)
            state = self.hall.publish_for(room, player.id)
            state.applied = applied
            self.hall.post.answer(asker, state)
        elif isinstance(request, ask.Hint):
            self._tutor.hint(asker, self._own_room(player, request.room), player)
        elif isinstance(request, ask.Review):
            self._tutor.review(asker, player, request.id)
        else:
            self.hall.post.answer(asker, self._answer(asker.link, player, request))

    def _answer(self, link: Link, player: Player, request: ask.Request) -> Reply:
        match request:
            case ask.Join():
                return self._usher.join(link, player, request)
            case ask.RoomRequest():
                return self._in_room(self._own_room(player, request.room), player, request)
            case ask.Create():
                return self._usher.create(link, player, request)
            case ask.Match():
                return self._usher.match(link, player, request)
            case ask.History():
                return library.history(self.hall, player, request.after)
            case ask.Replay():
                return library.replay(self.hall, player, request.id, request.after)
            case ask.Standings():
                return library.standings(self.hall, request.game, request.after)
            case ask.List():
                return self._list(link, player, request.after)
            case ask.Unfinished():
                return self._unfinished(player)
            case ask.Hello():
                raise Refusal("bad_message", "You have said hello. Connect anew for another name.")
        raise NotImplementedError(type(request))

    def _in_room(self, room: Room, player: Player, request: ask.RoomRequest) -> Reply:
        match request:
            case ask.Leave():
                summary = seating.leave(room, player.id)
                self.hall.publish(room)
                return Left(summary)
            case ask.Park():
                self._usher.park(room, player)
                return Left()
            case ask.Chat():
                return chat.say(self.hall, room, player, request.text)
            case ask.Seat():
                seating.give_seat(room, player, request.seat, request.who)
            case ask.Rematch():
                seating.ask_rematch(room, player)
            case ask.Resign():
                room.resign(player.id)
            case ask.Claim():
                room.claim(player.id)
        return self.hall.publish_for(room, player.id)

    def _list(self, link: Link, player: Player, after: int) -> Lobby:
        board = self.hall.noticeboard
        page = board.page(after, board.listed())
        board.follow(link, after, page)
        return replace(page)  # The answer takes a `ref`, which the page to compare with must not.

    def _unfinished(self, player: Player) -> Unfinished:
        hall = self.hall
        parked = hall.archive.store.parked_by(player.id)
        rooms = [hall.room_of(player.id), *(hall.archive.load(code, False) for code in parked)]
        return Unfinished(
            [listing(r) for r in rooms if r and r.running and player.id in r.people()]
        )

    def _own_room(self, player: Player, code: str) -> Room:
        room = self.hall.room_of(player.id)
        if room is None or (room.code != code and room.code != read_code(code)):
            raise Refusal("no_room", f"You are not in a room {read_code(code)}. Join it first.")
        return room
