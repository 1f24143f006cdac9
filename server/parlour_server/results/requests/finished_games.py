"""Requests about what has been played."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.core.storage.database import BEYOND_ANY_ID
from parlour_server.notation.scores import Score, write_score
from parlour_server.results import history
from parlour_server.results.model import exports
from parlour_server.results.store.results import ResultStore
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.step_log import Moment
from parlour_server.rooms.replay import main_line, moments
from parlour_server.rooms.store.rooms import RoomStore
from parlour_server.spreadsheet import csv_lines

EXPORTS_IN_A_PAGE = 8  # Each is replayed.


@dataclass
class FinishedGames:
    results: ResultStore
    pages: RoomStore
    rooms: LiveRooms

    @open_to(a_player)
    def history(self, caller: Caller, request: ask.History) -> replies.History:
        return history.history(self.results, self.pages, caller.player, request.after)

    @open_to(a_player)
    def replay(self, caller: Caller, request: ask.Replay) -> replies.Replay:
        result = self.find(caller.player, request.id)
        return history.replay(self.pages, result, request.id, caller.player, request.after)

    @open_to(a_player)
    def export(self, caller: Caller, request: ask.Export) -> replies.Export:
        result = self.find(caller.player, request.id)
        return replies.Export(write_score(self.score(result), result.outcome))

    @open_to(a_player)
    def exports(self, caller: Caller, request: ask.Exports) -> replies.Exports:
        """The newest first."""
        if request.id is None:
            found = self.results.of_player(
                caller.player.id, request.after or BEYOND_ANY_ID, EXPORTS_IN_A_PAGE
            )
        else:
            found = {request.id: self.find(caller.player, request.id)}
        lines = (
            csv_lines([exports.COLUMNS]) if request.format == "csv" and not request.after else []
        )
        for id, result in found.items():
            played = self.whole_game(result) if exports.has_notation(result) else []
            lines += exports.lines_of(request.format, id, result, played, caller.player.id)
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
