"""The picture of a room: a banner, the game's pane, and beside it the seats and the log."""

import time
from collections.abc import Callable
from typing import Any

from parlour_client.games.pane import Controls, Pane, pane_type
from parlour_client.games.scene import Scene
from parlour_client.games.words import Words
from parlour_client.screens.rooms.event_log import EventLog
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Span, shorten, width_of, wrap
from parlour_client.ui.keys import Key
from parlour_client.ui.screen import Result
from parlour_protocol.phrases import phrase, time_span
from parlour_protocol.replies import SeatInfo

ROWS_FOR_THE_LOG = 5


def main_part(canvas: Canvas) -> Canvas:
    """All but the sidebar."""
    side = min(max(26, canvas.width // 4 + 4), 44, canvas.width - 38)
    return canvas.part(0, 0, canvas.width - side - 2)


class BoardScreen(VisitScreen[Result | None]):
    """One with a pane. Unless it is a room, the pane's events need no telling."""

    def dialog_area(self, canvas: Canvas) -> Canvas:
        return main_part(canvas)

    async def leave(self) -> None:
        self.finish(None)

    async def told_all(self) -> None:
        pass

    def skip(self) -> None:
        pass


def _waiting_for(count: int) -> str:
    return phrase("room.waiting_for_many" if count > 1 else "room.waiting_for_one", count=count)


class RoomLayout:
    def __init__(
        self,
        words: Words[Any],
        scene: Scene[Any],
        controls: Controls,
        events: EventLog,
        invitation: str = "",
    ) -> None:
        self.words = words
        self.about = words.about
        self.scene = scene
        self.pane: Pane[Any] | None = None
        self._controls = controls
        self._events = events
        self._invitation = invitation
        self._scroll = 0
        self._heard_at = time.monotonic()
        self._present(self.scene, None)

    def needs(self) -> tuple[int, int]:
        return pane_type(self.scene).needs

    def update(self, scene: Scene[Any]) -> None:
        before, self.scene, self._heard_at = self.scene, scene, time.monotonic()
        self._present(scene, before)

    def scroll_keys(self) -> Key:
        def scroll(lines: int) -> None:
            self._scroll = max(0, self._scroll + lines)

        steps: dict[str, Action] = {"pageup": lambda: scroll(5), "pagedown": lambda: scroll(-5)}
        return Key("PgUp", "scroll the log", steps, 0)

    def is_moving(self) -> bool:
        """Whether the picture changes by itself."""
        return bool(self.scene.state.time_left or (self.pane and self.pane.pending))

    def draw(
        self,
        canvas: Canvas,
        banner: Span | None = None,
        inset: Callable[[Canvas], None] | None = None,
    ) -> None:
        """`inset` draws under the log."""
        main = main_part(canvas)
        side = canvas.width - main.width - 2
        style, text = banner or self._banner()
        clock = "" if banner else self._clock()
        main.centre(
            0, [(style, f" {shorten(text, main.width - 2 - len(clock))} "), (theme.GOLD, clock)]
        )
        if self.pane:
            self.pane.draw(main.part(0, 1))
        else:
            self._draw_invitation(main.part(0, 1))
        canvas.lines(main.width, 0, ["│"] * canvas.height, theme.DIM)
        panel = canvas.part(main.width + 2, 0, side - 1)
        y = self._draw_seats(panel)
        panel.put(0, y, "─" * panel.width, theme.DIM)
        rest = panel.part(0, y + 1)
        inset_rows = min(rest.height, 6) if inset else 0
        if rest.height > inset_rows:
            self._draw_log(rest.part(0, 0, None, rest.height - inset_rows))
        if inset:
            inset(rest.part(0, rest.height - inset_rows))

    def _present(self, scene: Scene[Any], before: Scene[Any] | None) -> None:
        was_over = before is not None and before.state.status == "over"
        if scene.state.view is None:
            self.pane = None
        elif self.pane is None or (was_over and scene.state.status == "playing"):
            self.pane = pane_type(scene)(self.words, scene, self._controls)
        self._events.take(self.words, scene, self.pane)
        if scene.notice:
            self._events.log.append((theme.GOLD, scene.notice))
        if scene.state.status == "over" and not was_over:
            self._events.log.append((theme.BOLD, self.words.result(scene)))

    def _banner(self) -> Span:
        scene, state = self.scene, self.scene.state
        if self.pane is None:
            empty = state.seats.count(None)
            return theme.BOLD, _waiting_for(empty)
        if state.status == "over":
            won = any(map(scene.is_me, state.winners or []))
            return f"{theme.GOOD if won else theme.BOLD} reverse", self.words.result(scene)
        if self.pane.pending:
            return "", self.pane.suspense()
        if self.words.is_spent(scene):
            return f"{theme.BAD} reverse", phrase("room.broke")
        if scene.my_turn and scene.you is not None:
            return f"{self._colour(scene.you)} bold reverse", self.words.question(scene)
        if own := self.words.own_state(scene):
            return theme.BOLD, own
        waited = [info for seat in state.to_act if (info := state.seats[seat])]
        if state.tournament and not waited:
            return "", phrase("room.waiting_for_tables")
        if len(waited) != 1:
            return "", _waiting_for(len(waited))
        info = waited[0]
        if info.online and not info.ai and self.about.kind != "board":
            return theme.ACCENT, phrase("room.waiting_for", name=info.name)
        doing = f"{info.name} {'to play' if info.online else 'is away'}"
        thinking = phrase("room.thinking", name=info.name)
        return self._colour(state.to_act[0]), thinking if info.ai else doing

    def _clock(self) -> str:
        """The player's own time if it is running, or else that of whoever is waited for."""
        state = self.scene.state
        running = {seat: left for seat, left in enumerate(state.time_left) if left is not None}
        if not running:
            return ""
        left = running[state.you] if state.you in running else max(running.values())
        return f" {time_span(left - time.monotonic() + self._heard_at)}"

    def _colour(self, seat: int) -> str:
        return pane_type(self.scene).colours[seat] if self.about.kind == "board" else theme.ACCENT

    def _draw_invitation(self, canvas: Canvas) -> None:
        state = self.scene.state
        card = canvas.middle(canvas.width - 2, 13)
        card.centre(0, "This private room's code" if state.private else "This room's code")
        plate = card.part(0, 1, None, 3).middle(2 * len(state.room) + 7, 3).frame(theme.ACCENT)
        plate.centre(0, " ".join(state.room), theme.BOLD)
        how = "types it in the lobby" if state.private else "picks it in the lobby"
        card.centre(5, f"A friend {how}, or runs")
        command = wrap(f"{self._invitation} {state.room}", card.width)
        for y, line in enumerate(command, 6):
            card.centre(y, line, theme.BOLD)
        if "invite" in state.can:
            card.centre(8 + len(command), [(theme.ACCENT, "a"), ("", " gives the seat to the AI")])

    def _draw_seats(self, panel: Canvas) -> int:
        state, y = self.scene.state, 0
        is_telling = self.pane and self.pane.pending
        spare = panel.height - ROWS_FOR_THE_LOG - 2 * sum(map(bool, state.seats))
        for seat, info in enumerate(state.seats):
            if info is None and self.about.kind == "table":
                continue
            panel.put(0, y, "▸" if seat in state.to_act and not is_telling else " ", theme.ACCENT)
            x = panel.put(2, y, self.about.sides[seat], f"{self._colour(seat)} bold") + 1
            if info is None:
                panel.put(x, y, "open seat", theme.DIM)
            else:
                tag, figure = (
                    self._tag(seat, info),
                    self.pane.seat_figure(seat) if self.pane else "",
                )
                panel.right(y, figure, theme.GOLD)
                name = shorten(
                    info.name, panel.width - x - width_of(f" {tag[1]} {figure}".rstrip())
                )
                panel.put(x, y, [(theme.BOLD, name), ("", " "), tag])
            y += 1
            if self.pane:
                notes = self.pane.seat_notes(seat, 1 + max(0, spare))
                y, spare = panel.lines(x, y, notes), spare + 1 - len(notes)
        if state.score:
            score = f"Score: {', '.join(self.scene.score())}"
            lines = (
                [score]
                if width_of(score) <= panel.width - 2
                else ["Score:", *wrap(score[7:], panel.width - 2)]
            )
            y = panel.lines(2, y, lines, theme.GOLD)
        if state.watchers:
            panel.put(2, y, f"{state.watchers} watching", theme.DIM)
            y += 1
        return y

    def _tag(self, seat: int, info: SeatInfo) -> Span:
        if info.left or not info.online:
            return theme.BAD, "left" if info.left else "away"
        if seat in self.scene.state.rematch:
            return theme.GOOD, "ready"
        return theme.DIM, "(you)" if self.scene.is_me(seat) else ""

    def _draw_log(self, canvas: Canvas) -> None:
        lines: list[list[Span]] = []
        for style, text in list(self._events.log)[-canvas.height - self._scroll :]:
            first, *rest = wrap(text, canvas.width)
            more = wrap(text.removeprefix(first), canvas.width - 2) if rest else []
            lines += [[(style, line)] for line in (first, *(f"  {line}" for line in more))]
        self._scroll = max(0, min(self._scroll, len(lines) - canvas.height))
        canvas.lines(0, 0, lines[: len(lines) - self._scroll][-canvas.height :])
        if self._scroll:
            canvas.right(canvas.height - 1, " ↓ more", theme.ACCENT)
