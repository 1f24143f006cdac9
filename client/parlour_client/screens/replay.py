"""Stepping through a finished game, on the same stage as live play, with or without a review."""

from functools import partial
from typing import Any

from parlour_client import past
from parlour_client.games import GAMES
from parlour_client.games.words import Move, TableWords
from parlour_client.screens.context import Visit
from parlour_client.screens.stage import Stage, main_part
from parlour_client.screens.teller import Teller
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.chart import draw_chart, progress_bar
from parlour_client.ui.keys import Key, key
from parlour_client.ui.screen import Screen
from parlour_protocol.replies import Progress, Review, State

MOVES_IN_THE_LOG = 30


async def show_replay(visit: Visit, origin: Screen[Any], id: int, reviewed: bool = False) -> None:
    if states := await visit.attempt(origin, past.fetch_replay(visit.connection, id)):
        await visit.context.shell.show(ReplayScreen(visit, id, states, reviewed))


class ReplayScreen(Screen[None]):
    def __init__(self, visit: Visit, id: int, states: list[State], reviewed: bool) -> None:
        super().__init__()
        self.profile = visit.context.player.profile
        self._visit, self._id, self._states = visit, id, states
        self._words = GAMES[states[0].game]
        self._starts_with_review = reviewed
        self._review: Review | None = None
        self._go_to(len(states) - 1 if reviewed else 0)

    async def opening(self) -> None:
        if self._starts_with_review:
            await self._ask_for_review()

    def title(self) -> Line:
        return f"{self._words.title} · {'review' if self._review else 'replay'}"

    def needs(self) -> tuple[int, int]:
        return self._stage.needs()

    def dialog_area(self, canvas: Canvas) -> Canvas:
        return main_part(canvas)

    def draw(self, canvas: Canvas) -> None:
        last, scene = len(self._states) - 1, self._stage.scene
        text = f"After move {self._at} of {last}" if self._at else f"The start, of {last} moves"
        if scene.state.reason:
            text = self._words.result(scene)
        charted = self._review or self._words.kind == "table"
        body = canvas.part(0, 0, None, canvas.height - 1)
        self._stage.draw(body, (theme.SELECTED, text), self._draw_chart if charted else None)

    def keys(self) -> list[Key]:
        steps = {"left": -1, "h": -1, "right": 1, "l": 1, " ": 1}
        strides = {"up": -10, "k": -10, "down": 10, "j": 10}
        ends = {"home": -len(self._states), "end": len(self._states)}
        keys = [
            Key(label, does, {name: partial(self._step, by) for name, by in table.items()}, weight)
            for label, does, table, weight in (
                ("←→", "step", steps, 4),
                ("↑↓", "ten at once", strides, 1),
                ("Home End", "start, end", ends, 1),
            )
        ]
        if self._words.kind == "board" and (self._review is None or self._review.mistake):
            keys.append(
                key("v", "the mistake" if self._review else "review", self._ask_for_review, 3)
            )
        return [*keys, key(("q", "escape"), "back", self.leave, 5)]

    # What a pane may ask of its room. Nothing can be played here.
    async def move(self, move: Move) -> bool:
        return False

    async def leave(self) -> None:
        self.finish(None)

    async def told_all(self) -> None:
        pass

    def skip(self) -> None:
        pass

    def _step(self, by: int) -> None:
        self._go_to(max(0, min(self._at + by, len(self._states) - 1)))

    def _go_to(self, at: int) -> None:
        first, *rest = self._states[max(0, at - MOVES_IN_THE_LOG) : at + 1]
        teller = Teller(lambda: None)
        self._at, self._stage = at, Stage(first, self, teller)
        for state in rest:
            self._stage.update(state)
        teller.skip()
        review, pane = self._review, self._stage.pane
        if review and pane and (mistake := review.mistake) and mistake.at == at:
            pane.marks = [(mistake.played, (theme.BAD, "?")), (mistake.better, (theme.GOOD, "!"))]
            self.notice = theme.BOLD, past.verdict(review, self._stage.scene)

    def _draw_chart(self, canvas: Canvas) -> None:
        seat = self._states[0].you or 0
        if self._review:
            values = [1 - chance if seat else chance for chance in self._review.chances]
            title, low, high = (
                f"{self._words.side(seat)}'s chances: {values[self._at]:.0%}",
                0.0,
                1.0,
            )
        else:
            assert isinstance(self._words, TableWords)
            held = [state.view["players"][seat]["balance"] for state in self._states]
            # Before the chips are taken there is nothing to chart.
            first = next((index for index, balance in enumerate(held) if balance), 0)
            values = [held[first]] * first + held[first:]
            title, low, high = (
                f"Balance: {self._words.money(held[self._at])}",
                min(values),
                max(values),
            )
        canvas.put(0, 0, title, theme.BOLD)
        draw_chart(canvas.part(0, 1), values, low, high, self._at)

    async def _ask_for_review(self) -> None:
        heard = [Progress(0, 1)]

        def waiting() -> str:
            return f"Reviewing  {progress_bar(heard[-1].done, heard[-1].total)}"

        if self._review is None:
            asking = past.fetch_review(self._visit.connection, self._id, heard.append)
            self._review = await self._visit.attempt(self, asking, waiting)
        if review := self._review:
            self._go_to(review.mistake.at if review.mistake else self._at)
            self.notice = theme.BOLD, past.verdict(review, self._stage.scene)
