"""The AI's levels as a ladder: which a player last played, has beaten, and should try next."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from parlour_server.core.clock import Clock
from parlour_server.core.storage.database import BEYOND_ANY_ID
from parlour_server.games import GAMES
from parlour_server.games.interface import AnyGame
from parlour_server.results.store.results import ResultStore
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.room import Advice
from parlour_server.study.store.learning import Kind, LearningStore, Mark

LOSSES_TO_STEP_DOWN = 3
RESULTS_LOOKED_AT = 20


@dataclass
class Ladder:
    store: LearningStore
    results: ResultStore
    clock: Clock

    def fields_for(self, game: AnyGame, player: int | None) -> dict[str, Any]:
        """Of the game's description."""

        def levels(kind: Kind) -> list[str]:
            keys = (mark.key.split() for mark in self.store.latest(player or 0, kind))
            return [
                level for name, level in keys if name == game.name and level in game.about.levels
            ]

        usual = next(iter(levels("played")), game.about.usual_level)
        return {"usual_level": usual, "beaten": tuple(levels("beaten"))}

    def room_changed(self, change: Change) -> None:
        room = change.room
        if change.before.record.seats == room.record.seats or room.record.tournament is not None:
            return
        new = {s.level for s in room.record.seats if s and s.level}
        new -= {s.level for s in change.before.record.seats if s}
        if new and room.record.host in room.people():
            mark = Mark(f"{room.game.name} {max(new)}", 0, 1, self.clock.date())
            self.store.set(room.record.host, "played", mark)

    def advice_on(self, result: Result) -> Advice | None:
        """For a result that has just been stored."""
        if (match := _against_the_ai(result)) is None:
            return None
        (player, level, step), about = match, GAMES[result.game].about
        if step > 0 and not (result.hinted or result.practice):
            self.store.add(player, "beaten", f"{result.game} {level}", self.clock.date())
            why = f"You have beaten {about.level_label(level)}."
        elif step < 0 and (losses := self._run(result.game, match)) >= LOSSES_TO_STEP_DOWN:
            why = f"That is {losses} losses in a row."
        else:
            return None
        if not 0 <= (at := about.levels.index(level) + step) < len(about.levels):
            return None
        return Advice(f"{why} Try {about.level_label(about.levels[at])}.", about.levels[at])

    def _run(self, game: str, match: tuple[int, str, int]) -> int:
        recent = self.results.of_player(match[0], BEYOND_ANY_ID, RESULTS_LOOKED_AT).values()
        matches = (_against_the_ai(each) for each in recent if each.game == game)
        return len(list(takewhile(match.__eq__, filter(None, matches))))


def _against_the_ai(result: Result) -> tuple[int, str, int] | None:
    """The player, the level, and 1 for a win, 0 for a draw or -1 for a loss."""
    if result.outcome and GAMES[result.game].two_sided and result.tournament is None:
        for seat, sitter in result.own_seats():
            if sitter.player and (rival := result.seats[1 - seat]) and rival.level:
                winners = result.outcome.winners
                return sitter.player, rival.level, (seat in winners) - (1 - seat in winners)
    return None
