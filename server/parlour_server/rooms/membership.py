"""Putting people into rooms, and taking them out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Left, Notice, State
from parlour_protocol.text import read_room_code
from parlour_server.core.core import Additions, Core
from parlour_server.core.peer import Peer, Player
from parlour_server.games.interface import AnyGame, Table
from parlour_server.players.requests.ignoring import Ignoring
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model import leaving, seating
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.codes import new_code
from parlour_server.rooms.model.record import Record, Sitter
from parlour_server.rooms.model.room import Room
from parlour_server.rooms.saving import RoomStorage
from parlour_server.rooms.store.rooms import RoomStore

PARKED_IN_WELCOME = 10


@dataclass
class Membership:
    core: Core
    rooms: LiveRooms
    storage: RoomStorage
    stored_rooms: RoomStore
    ignoring: Ignoring
    on_entry: list[Callable[[Peer], None]] = field(default_factory=list)  # Into any room.
    # Of the state that answers someone who comes in. Each is given that, and their id.
    entry_fields: Additions = field(default_factory=Additions)

    def new_room(
        self, game: AnyGame, options: Any, seats: int, host: int, private: bool = False, **more: Any
    ) -> Room:
        """A tournament's rooms are limited by its size, and it must not stall for want of one."""
        most = self.core.limits.rooms // (2 if more.get("days") else 1)  # Slow ones stay for weeks.
        if len(self.rooms.by_code) >= most and more.get("tournament") is None:
            raise Refusal("server_full", "The server has no space for another room. Join one.")
        code = new_code(private, self.stored_rooms.has)
        return self.storage.new(
            Record(code, game.name, options, private, host, (None,) * seats, **more)
        )

    def bring_together(
        self,
        game: AnyGame,
        options: Any,
        sitters: Sequence[Sitter],
        absent: int | None = None,
        **more: Any,
    ) -> Change:
        """A new room, with these in its seats. All but the absent one are taken to it."""
        people = [
            Player(s.player, s.name) for s in sitters if s.player is not None and s.player != absent
        ]
        for player in people:
            self.call_away(player)
        seats = game.about.seats[1] if isinstance(game, Table) else len(sitters)
        room = self.new_room(game, options, seats, people[0].id if people else 0, **more)
        change = seating.seat_all(Change(room), sitters)
        return change.record(members=dict(people))

    def call_away(self, player: Player) -> None:
        """Because the server is about to seat them."""
        self.step_out(player)
        self.announce_entry(player.id)

    def announce_entry(self, player: int) -> None:
        if peer := self.core.online.peers.get(player):
            for listener in self.on_entry:
                listener(peer)

    def with_chat(self, change: Change, player: int) -> State:
        """Apply it. Returns the state for that player, who has just come in."""
        state = self.rooms.apply_for(change, player)
        return replace(state, chat=self.ignoring.heard_by(player, change.room.record.chat))

    def whereabouts(self, player: Player) -> dict[str, Any]:
        room, parked = self.rooms.room_of(player.id), self.stored_rooms.parked_by(player.id)
        return {"room": room and room.code, "parked": parked[:PARKED_IN_WELCOME]}

    def come_back(self, player: Player, was_online: bool) -> None:
        if room := self.rooms.room_of(player.id):
            change = Change(room) if was_online else leaving.come_back(room, player)
            self.core.online.tell(player.id, self.with_chat(change, player.id))

    def drop_out(self, player: Player) -> None:
        if room := self.rooms.room_of(player.id):
            self.rooms.apply(leaving.drop_out(room, player))

    def is_held(self, player: int) -> bool:
        """By a game that they would have to give up."""
        room = self.rooms.room_of(player)
        return room is not None and room.holds(player)

    def check_free(self, player: int) -> None:
        if (room := self.rooms.room_of(player)) and room.holds(player):
            raise Refusal("in_room", f"You are playing in room {room.code}. Leave it first.")

    def check_slow_limit(self, player: Player, more: int = 0) -> None:
        if len(self.rooms.slow_games_of(player.id)) + more >= (most := self.core.limits.slow_games):
            raise Refusal("not_allowed", f"{player.name} has {most} slow games, which is the most.")

    def step_out(self, player: Player, except_room: str = "") -> None:
        """Leave the present room, or park its game, to go to another."""
        self.check_free(player.id)
        room = self.rooms.room_of(player.id)
        if room is None:
            return
        if not room.is_kept_for(player.id):
            self.rooms.apply(leaving.leave(room, player.id))
            return
        older = [code for code in self.stored_rooms.parked_by(player.id) if code != except_room]
        self.rooms.apply(leaving.park(room, player))
        older = [] if room.record.days else older
        for oldest in map(self.storage.load, older[self.core.limits.parked_games - 1 :]):
            if oldest and not oldest.record.members:
                self.rooms.apply(leaving.end_parked(oldest, player))
                ended = (
                    f"Your oldest unfinished game, {oldest.code}, has ended and is in your history"
                )
                limit = f"{self.core.limits.parked_games} can wait at once"
                self.core.online.tell(player.id, Notice(f"{ended}: {limit}."))

    def call_the_maker(self, change: Change) -> None:
        """Who has gone elsewhere, and left a room waiting."""
        room = change.room
        if room.status == "waiting" and (maker := room.parked_by()) is not None:
            for player in room.people() - change.before.people():
                text = f"{room.record.members[player]} is waiting for you in room {room.code}."
                self.core.online.tell(maker, Notice(f"{text} It is among your games."))

    def penalise(self, action: str, player: Player) -> None:
        if action != "mute":
            self.remove(player)

    def remove(self, player: Player) -> None:
        """For a host. A game against someone is lost, but not rated."""
        if (room := self.rooms.room_of(player.id)) and room.holds(player.id):
            self.rooms.apply(leaving.leave(room, player.id, "removed").cut_short())
        else:
            self.step_out(player)

    def close_for_host(self, request: ask.Moderate) -> str:
        if request.room is None:
            raise Refusal("bad_message", "To close a room, give its code as `room`.")
        if (room := self.rooms.by_code.get(code := read_room_code(request.room))) is None:
            raise Refusal("no_room", f"There is no room {code} here. Check the code.")
        again = " The tournament will seat you again." * room.is_tournament_game
        self.close(room, f"The host has closed the room.{again}")
        return "a private room" if room.record.private else code

    def close(self, room: Room, why: str) -> None:
        self.rooms.apply(leaving.close(room))
        for member in room.record.members:
            self.core.online.tell(member, Left(why=why))
