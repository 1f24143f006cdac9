"""Stepping through a finished game, laid out as live play is, with or without a review."""

from functools import partial
from typing import Any

from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_client.screens.rooms.event_log import EventLog
from parlour_client.screens.rooms.layout import BoardScreen, RoomLayout
from parlour_client.screens.study.analysis import show_analysis
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.chart import draw_chart, progress_bar
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, key
from parlour_client.ui.shell import Shell
from parlour_client.visit import results
from parlour_client.visit.study import Study
from parlour_client.visit.visit import Visit
from parlour_protocol.money import money
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Progress, Review

MOVES_IN_THE_LOG = 30


async def show_replay(origin: VisitScreen[Any], id: int, reviewed: bool = False) -> None:
    if scenes := await origin.attempt(results.fetch_replay(origin.visit, id)):
        await origin.shell.show(ReplayScreen(origin.shell, origin.visit, id, scenes, reviewed))


class ReplayScreen(BoardScreen[None]):
    def __init__(
        self, shell: Shell, visit: Visit, id: int, scenes: list[Scene[Any]], reviewed: bool
    ):
        super().__init__(shell, visit)
        self._id, self._scenes, self._about = id, scenes, scenes[0].about
        self._words = visit.games.words(self._about.name)
        self._starts_with_review = reviewed
        self._review: Review | None = None
        self._go_to(len(scenes) - 1 if reviewed else 0)

    async def opening(self) -> None:
        if self._starts_with_review:
            await (self._ask_for_review() if self._about.reviews else self._show_costs())

    def title(self) -> Line:
        return f"{self._about.title} · {'review' if self._review else 'replay'}"

    def needs(self) -> tuple[int, int]:
        return self._layout.needs()

    def draw(self, canvas: Canvas) -> None:
        last, scene = len(self._scenes) - 1, self._layout.scene
        text = phrase("replay.at" if self._at else "replay.start", at=self._at, last=last)
        if scene.state.reason:
            text = self._words.result(scene)
        charted = self._review or self._about.kind == "table"
        body = canvas.part(0, 0, None, canvas.height - 1)
        self._layout.draw(body, (theme.SELECTED, text), self._draw_chart if charted else None)

    def keys(self) -> list[Key]:
        steps = {"left": -1, "h": -1, "right": 1, "l": 1, " ": 1}
        strides = {"up": -10, "k": -10, "down": 10, "j": 10}
        ends = {"home": -len(self._scenes), "end": len(self._scenes)}
        keys = [
            Key(label, does, {name: partial(self._step, by) for name, by in table.items()}, weight)
            for label, does, table, weight in (
                ("←→", "step", steps, 4),
                ("↑↓", "ten at once", strides, 1),
                ("Home End", "start, end", ends, 1),
            )
        ]
        if self._about.reviews and (self._review is None or self._review.mistake):
            keys.append(
                key("v", "the mistake" if self._review else "review", self._ask_for_review, 3)
            )
        if self._review and results.slips(self._review, results.own_seat(self._scenes[0])):
            keys += (
                key("n", "next slip", self._next_slip, 3),
                key("t", "try it", self._try_again, 3),
            )
        if "analyse" in self._about.study:
            keys.append(key("a", "analyse", self._analyse, 2))
        if "costs" in self._about.study:
            keys.append(key("v", "review", self._show_costs, 3))
        return [*keys, *self.back_keys()]

    async def move(self, move: Move) -> bool:
        return False

    def _step(self, by: int) -> None:
        self._go_to(max(0, min(self._at + by, len(self._scenes) - 1)))

    def _go_to(self, at: int) -> None:
        first, *rest = self._scenes[max(0, at - MOVES_IN_THE_LOG) : at + 1]
        events = EventLog(lambda: None)
        self._at, self._layout = at, RoomLayout(self._words, first, self, events)
        for scene in rest:
            self._layout.update(scene)
        events.skip()
        review, pane = self._review, self._layout.pane
        if review and review.accuracy:
            events.log.clear()
            events.log += [("", line) for line in review.summary]
        if review and pane and at < len(review.moves):
            move = review.moves[at]
            self.notice = "", results.remark(review, at, self._words, self._layout.scene)
            if move.grade != "best" or (review.mistake and review.mistake.at == at):
                pane.marks = [(move.played, (theme.BAD, "?")), (move.better, (theme.GOOD, "!"))]
                pane.point_out(move.shows)

    def _next_slip(self) -> None:
        slips = (
            results.slips(self._review, results.own_seat(self._scenes[0])) if self._review else []
        )
        self._go_to(next((at for at in slips if at > self._at), slips[0]))

    async def _try_again(self) -> None:
        if self._review and self._at not in results.slips(self._review, None):
            self._next_slip()
        await show_analysis(self, Study(self.visit, self._about.name).retry(self._id, self._at))

    async def _analyse(self) -> None:
        opening = Study(self.visit, self._about.name).open(id=self._id, at=self._at)
        await show_analysis(self, opening)

    async def _show_costs(self) -> None:
        if lines := await self.attempt(results.fetch_costs(self.visit, self._id)):
            await self.shell.show(Help("What it cost", lines))

    def _draw_chart(self, canvas: Canvas) -> None:
        seat = self._scenes[0].you or 0
        if self._review:
            values = [1 - chance if seat else chance for chance in self._review.chances]
            title, low, high = (
                f"{self._about.sides[seat]}'s chances: {values[self._at]:.0%}",
                0.0,
                1.0,
            )
        else:
            held = [scene.view.players[seat].balance for scene in self._scenes]
            # Before the chips are taken there is nothing to chart.
            first = next((index for index, balance in enumerate(held) if balance), 0)
            values = [held[first]] * first + held[first:]
            title, low, high = (
                f"Balance: {money(self._about.money, held[self._at])}",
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
            asking = results.fetch_review(self.connection, self._id, heard.append)
            self._review = await self.attempt(asking, waiting)
        if review := self._review:
            self._go_to(review.mistake.at if review.mistake else self._at)
            self.notice = theme.BOLD, results.remark(review, None, self._words, self._layout.scene)
