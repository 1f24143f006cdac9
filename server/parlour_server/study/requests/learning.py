"""One page on how far a player has come."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.phrases import counted
from parlour_server.core.clock import Clock
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import GAMES
from parlour_server.study.levels import Ladder
from parlour_server.study.requests.puzzles import streak
from parlour_server.study.store.learning import Kind, LearningStore
from parlour_server.study.store.practice import PracticeStore

POINTS_OF_A_PLOT = 60


@dataclass
class Learning:
    store: LearningStore
    practice: PracticeStore
    ladder: Ladder
    clock: Clock

    @open_to(a_player)
    def learning(self, caller: Caller, request: ask.Learning) -> replies.Learning:
        player, ladders = caller.player.id, {}
        for game in (game for game in GAMES.values() if game.two_sided):
            beaten = self.ladder.fields_for(game, player)["beaten"]
            rungs = (f"{'●' if level in beaten else '○'} {level}" for level in game.about.levels)
            ladders[game.name] = "  ".join(rungs)
        solved = len(self.practice.solved(player))
        days = streak(self.store, player, date.fromtimestamp(self.clock.date()))
        lines = [
            "● marks a level that you have beaten with no hint or takeback.",
            f"{counted(solved, 'graded puzzle')} solved. Daily streak: {counted(days, 'day')}.",
        ]
        plots = {
            "Puzzles solved": self._solved_by_day(player, solved),
            "Accuracy in reviews, %": self._shares(player, "review"),
            "Right in the drill, %": self._shares(player, "drill"),
        }
        return replies.Learning(
            ladders, lines, {title: each for title, each in plots.items() if each}
        )

    def _solved_by_day(self, player: int, solved: int) -> list[float]:
        """Those that an earlier release stored have no date, and are there from the start."""
        days = Counter(
            date.fromtimestamp(mark.date) for mark in self.store.latest(player, "puzzle")
        )
        counts = accumulate((days[day] for day in sorted(days)), initial=solved - days.total())
        return list(map(float, counts))[-POINTS_OF_A_PLOT:] if solved else []

    def _shares(self, player: int, kind: Kind) -> list[float]:
        marks = reversed(self.store.latest(player, kind, POINTS_OF_A_PLOT))
        return [round(100 * mark.value / mark.times) for mark in marks]
