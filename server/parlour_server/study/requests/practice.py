"""A table's chart and drill, and what a sitting cost."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.ai.teaching import Bookkeeper, Trainer
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Peer
from parlour_server.games import GAMES, game_named
from parlour_server.results.requests.finished_games import FinishedGames
from parlour_server.rooms.model.options import read_options
from parlour_server.rooms.replay import moments
from parlour_server.study.model import remarks
from parlour_server.study.store.learning import LearningStore, Mark
from parlour_server.study.store.practice import PracticeStore

STEPS_IN_A_PAGE = 100
HANDS_OF_A_SCORE = 10
MISSED_IN_TEN = 4  # Of a drill's hands, so many are ones that the player has got wrong.


@dataclass
class Practice:
    core: Core
    store: PracticeStore
    learning: LearningStore
    finished: FinishedGames
    # Of a sitting that is being read page by page: where the next begins, and the rows so far.
    _costs: dict[Peer, tuple[object, list[replies.Cost]]] = field(default_factory=dict)

    @open_to(a_player)
    def chart(self, caller: Caller, request: ask.Chart) -> replies.Chart:
        trainer, options = self._trainer(request.game, request.options)
        chart = trainer.chart(options)
        letters = ", ".join(f"{letter} {play}" for letter, play in chart.key.items())
        edge = f"Played so, the house keeps {chart.edge:.2%} of each bet."
        return replace(chart, caption=f"{letters}. {edge}")

    @open_to(a_player)
    def drill(self, caller: Caller, request: ask.Drill) -> replies.Drill:
        (trainer, options), player = self._trainer(request.game, request.options), caller.player.id
        hands, right, remark = trainer.hands(options), None, None
        if request.hand is not None:
            if request.hand not in hands:
                raise Refusal("bad_message", "`hand` must be one that the drill has dealt.")
            right, remark = trainer.mark(request.hand, options, request.action or "")
            self.store.count_miss(player, request.hand, -1 if right else 2)
            self._count(player, right)
        misses = self.store.misses(player).items()
        missed = [
            hand
            for hand, count in misses
            if hand in hands and hand != request.hand
            for _ in range(count)
        ]
        hand = self.core.chance.pick(
            missed if missed and self.core.chance.pick(range(10)) < MISSED_IN_TEN else hands
        )
        return replies.Drill(hand, trainer.deal(hand, options), right, remark)

    @open_to(a_player)
    def costs(self, caller: Caller, request: ask.Costs) -> replies.Costs:
        result = self.finished.find(caller.player, request.id)
        game, keeper = GAMES[result.game], self.core.opponents.get(result.game)
        if result.sitting is None or not isinstance(keeper, Bookkeeper):
            raise Refusal("not_allowed", "That is for a sitting at a table.")
        start, seat = max(result.first_step, request.after or 0), result.sitting.seat
        end, rows = min(result.last_step, start + STEPS_IN_A_PAGE), list[replies.Cost]()
        for before, after in pairwise(moments(self.finished.pages, result, start, end)):
            step = after.step
            move = step.detail if step and (step.act, step.seat) == ("move", seat) else None
            views = (game.view(each.state, seat) for each in (before, after))
            rows += keeper.costs(*views, seat=seat, move=move, events=after.events)
        place, earlier = self._costs.pop(caller.peer, (None, []))
        so_far = earlier + rows if place == (request.id, start) else rows
        if end < result.last_step:
            self._costs[caller.peer] = (request.id, end), so_far
            return replies.Costs(rows, next=end)
        has_chart = isinstance(keeper, Trainer)
        return replies.Costs(rows, remarks.costs_added_up(so_far, game.about.money, has_chart))

    def forget(self, peer: Peer) -> None:
        self._costs.pop(peer, None)

    def _trainer(self, name: str, asked: dict[str, Any]) -> tuple[Trainer, Any]:
        game, trainer = game_named(name), self.core.opponents.get(name)
        if not isinstance(trainer, Trainer):
            raise Refusal("not_allowed", "That game has no strategy to learn by heart.")
        return trainer, read_options(game, asked)

    def _count(self, player: int, is_right: bool) -> None:
        date, last = self.core.clock.date(), self.learning.latest(player, "drill", 1)
        mark = last[0] if last and last[0].times < HANDS_OF_A_SCORE else Mark(str(date), 0, 0, date)
        self.learning.set(
            player, "drill", Mark(mark.key, mark.value + is_right, mark.times + 1, date)
        )
