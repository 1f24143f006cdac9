"""Requests about what has been played."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_server.games import game_named
from parlour_server.results import history, ratings
from parlour_server.results.replay import Moment, moments
from parlour_server.room.record import Result
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.outbox import Asker
from parlour_server.store.players import Player
from parlour_server.store.results import ResultStore
from parlour_server.store.rooms import RoomStore


@dataclass
class Past:
    results: ResultStore
    pages: RoomStore
    rooms: LiveRooms

    def history(self, asker: Asker, request: ask.History) -> replies.History:
        return history.history(self.results, asker.player, request.after)

    def replay(self, asker: Asker, request: ask.Replay) -> replies.Replay:
        result = self.find(asker.player, request.id)
        return history.replay(self.pages, result, request.id, asker.player, request.after)

    def standings(self, asker: Asker, request: ask.Standings) -> replies.Standings:
        return ratings.standings(self.results, game_named(request.game), request.after)

    def find(self, player: Player, id: int) -> Result:
        """One that the player played, or that has just been played in their room."""
        room = self.rooms.room_of(player.id)
        return history.find_result(
            self.results, player, id, bool(room and room.record.result == id)
        )

    def whole_game(self, result: Result) -> list[Moment]:
        """Only for a board, whose games are short."""
        return list(moments(self.pages, result, result.first_step, result.last_step))
