"""Requests about what has been played."""

from dataclasses import dataclass

from msgspec import msgpack

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.games import game_named
from parlour_server.notation.scores import Score, write_score
from parlour_server.results import exports, history, ratings
from parlour_server.results.replay import Moment, main_line, moments
from parlour_server.room.record import Result
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.outbox import Asker
from parlour_server.spreadsheet import csv_lines
from parlour_server.store.database import BEYOND_ANY_ID
from parlour_server.store.players import Player
from parlour_server.store.results import ResultStore
from parlour_server.store.rooms import RoomStore

EXPORTS_IN_A_PAGE = 8  # Each is replayed.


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

    def export(self, asker: Asker, request: ask.Export) -> replies.Export:
        result = self.find(asker.player, request.id)
        return replies.Export(write_score(self.score(result), result.outcome))

    def exports(self, asker: Asker, request: ask.Exports) -> replies.Exports:
        """The newest first."""
        if request.id is None:
            rows = self.results.of_player(
                asker.player.id, request.after or BEYOND_ANY_ID, EXPORTS_IN_A_PAGE
            )
            found = {id: msgpack.decode(row, type=Result) for id, row in rows}
        else:
            found = {request.id: self.find(asker.player, request.id)}
        lines = (
            csv_lines([exports.COLUMNS]) if request.format == "csv" and not request.after else []
        )
        for id, result in found.items():
            played = self.whole_game(result) if exports.has_notation(result) else []
            lines += exports.lines_of(request.format, id, result, played, asker.player.id)
        return replies.Exports(lines, min(found) if len(found) == EXPORTS_IN_A_PAGE else None)

    def score(self, result: Result) -> Score:
        if not exports.has_notation(result):
            raise Refusal("not_allowed", "Only a game on one of the boards has a notation.")
        if not (played := self.whole_game(result)):
            raise Refusal("not_allowed", "That game's moves can no longer be read.")
        return exports.score_of(result, played)

    def find(self, player: Player, id: int) -> Result:
        """One that the player played, or that has just been played in their room."""
        room = self.rooms.room_of(player.id)
        return history.find_result(
            self.results, player, id, bool(room and room.record.result == id)
        )

    def whole_game(self, result: Result) -> list[Moment]:
        """Only for a board, whose games are short."""
        return main_line(moments(self.pages, result, result.first_step, result.last_step))
