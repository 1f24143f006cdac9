"""Tells a room's events into its log, at the pace that the game's pane asks for."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from parlour_client.games.pane import Pane
from parlour_client.games.scene import Scene
from parlour_client.games.words import Words
from parlour_client.ui.canvas import Span

LOG_LINES = 200


class EventLog:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.log: deque[Span] = deque(maxlen=LOG_LINES)
        self.done = asyncio.Event()
        self.done.set()
        self._changed = changed
        self._pane: Pane[Any] | None = None
        self._lines: deque[tuple[float, str | None]] = deque()  # One for each pending event.
        self._timer: asyncio.TimerHandle | None = None

    def take(self, words: Words[Any], scene: Scene[Any], pane: Pane[Any] | None) -> None:
        if pane is None:
            self.skip()
            self.log += [("", line) for line in words.sentences(scene)]
            return
        pauses = [pane.pause_before(event) for event in scene.events]
        if any(pauses):
            self.skip()  # The game has moved on, and the screen must not fall behind.
        self._pane = pane
        pane.update(scene)
        pane.pending += scene.events
        self._lines += zip(pauses, (words.sentence(e, scene) for e in scene.events), strict=True)
        if self._timer is None:
            self._go_on()

    def skip(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._lines = deque((0, line) for _, line in self._lines)
            self._go_on()

    def _go_on(self, waited: bool = False) -> None:
        pane, self._timer = self._pane, None
        assert pane is not None
        while self._lines and (waited or not self._lines[0][0]):
            waited = False
            pane.revealed.append(pane.pending.pop(0))
            if line := self._lines.popleft()[1]:
                self.log.append(("", line))
        if self._lines:
            self.done.clear()
            self._timer = asyncio.get_running_loop().call_later(
                self._lines[0][0], self._go_on, True
            )
        else:
            pane.told, pane.revealed = pane.view, []
            self.done.set()
        self._changed()
