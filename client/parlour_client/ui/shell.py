"""The terminal: one prompt_toolkit application that shows a stack of screens.

`await shell.show(screen)` runs a screen to its result, so the way through the client is plain
async code. Keys wait in a queue and are handled one at a time, so typing ahead loses nothing.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output

from parlour_client.glyphs import ASCII
from parlour_client.ui import chrome
from parlour_client.ui.canvas import Action, Canvas
from parlour_client.ui.screen import Screen

T = TypeVar("T")

_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab"}
_NAMES |= {"c-a": "home", "c-e": "end", "<scroll-up>": "up", "<scroll-down>": "down"}
_NOT_KEYS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse, Keys.Ignore)
_TYPED_AHEAD = 500


class Quit(Exception):
    """Ctrl-C was pressed."""


class _Paste(NamedTuple):
    text: str


class _Click(NamedTuple):
    x: int
    y: int


class Shell(UIControl):
    def __init__(
        self, input: Input | None = None, output: Output | None = None, ascii_only: bool = False
    ) -> None:
        self._glyphs = ASCII if ascii_only else {}
        self._screens: list[Screen[Any]] = []
        self._inputs: asyncio.Queue[str | _Paste | _Click | None] = asyncio.Queue()
        self._canvas = Canvas(0, 0)
        self._fits = True
        self._last_key = ""
        self._alarm: asyncio.TimerHandle | None = None
        bindings = KeyBindings()
        for name in Keys:
            if name not in _NOT_KEYS:
                bindings.add(name, eager=name is not Keys.Any)(self._pressed)
        self._app: Application[None] = Application(
            layout=Layout(Window(self, always_hide_cursor=True)),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            min_redraw_interval=0.015,
            input=input,
            output=output,
        )
        self._app.ttimeoutlen = 0.05  # Or Escape takes half a second.

    async def run(self, flow: Callable[[], Awaitable[object]]) -> None:
        """Run `flow` on the full screen. However it ends, the terminal is given back first."""

        async def run_flow() -> None:
            try:
                await flow()
                self._app.exit()
            except Exception as error:
                self._app.exit(exception=error)

        def start() -> None:
            self._app.create_background_task(run_flow())

        await self._app.run_async(pre_run=start, set_exception_handler=False, handle_sigint=False)

    async def show(self, screen: Screen[T]) -> T:
        self._screens.append(screen)
        try:
            await screen.opening()
            while not screen.results:
                self._app.invalidate()
                if action := self._action(screen, await self._inputs.get()):
                    screen.notice = None
                    if inspect.isawaitable(outcome := action()):
                        self._app.invalidate()
                        await outcome
                if not screen.results:
                    await screen.attend()
            return screen.results.pop()
        finally:
            screen.results.clear()
            self._screens.pop()

    def refresh(self) -> None:
        """Something other than a key has changed a screen, or finished it."""
        self._app.invalidate()
        if self._inputs.empty():
            self._inputs.put_nowait(None)

    def redraw_in(self, seconds: float) -> None:
        """For animation: a screen calls it as it draws, for as long as it is moving."""
        loop = asyncio.get_running_loop()
        due = loop.time() + seconds
        if self._alarm is None or not loop.time() < self._alarm.when() <= due:
            if self._alarm:
                self._alarm.cancel()
            self._alarm = loop.call_at(due, self._app.invalidate)

    def bell(self) -> None:
        self._app.output.bell()

    def create_content(self, width: int, height: int) -> UIContent:
        if self._screens:  # Between two screens the last picture stays, without a flicker.
            self._canvas = Canvas(width, height)
            self._fits = chrome.draw(self._canvas, self._screens)
        lines: list[StyleAndTextTuples] = [
            [
                (style, "".join(c[1] for c in cells).translate(self._glyphs))
                for style, cells in groupby(row, lambda c: c[0])
            ]
            for row in self._canvas.rows
        ]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        kind, (index, y) = mouse_event.event_type, mouse_event.position
        if kind is MouseEventType.SCROLL_UP:
            self._queue("up")
        elif kind is MouseEventType.SCROLL_DOWN:
            self._queue("down")
        elif kind is MouseEventType.MOUSE_DOWN and mouse_event.button is MouseButton.LEFT:
            # The position counts characters, which is not columns after a wide one.
            columns = [x for x, (_, text) in enumerate(self._canvas.rows[y]) for _ in text]
            self._queue(_Click(columns[min(index, len(columns) - 1)], y))

    def _pressed(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        if pressed is Keys.BracketedPaste:
            self._queue(_Paste(event.data))
        elif pressed in (Keys.ControlC, Keys.SIGINT):
            self._inputs.put_nowait("c-c")
        elif pressed is Keys.ControlL:
            self._app.renderer.clear()
        else:
            name = pressed.value if isinstance(pressed, Keys) else pressed
            self._queue(_NAMES.get(name, name))

    def _queue(self, given: str | _Paste | _Click) -> None:
        if self._inputs.qsize() < _TYPED_AHEAD:
            self._inputs.put_nowait(given)

    def _action(self, screen: Screen[Any], given: str | _Paste | _Click | None) -> Action | None:
        if given == "c-c":
            raise Quit
        if given is None or not self._fits:
            return None
        field = screen.field()
        if isinstance(given, _Click):
            # The picture may be a frame behind, and its spots those of a screen that has gone.
            self.create_content(self._canvas.width, self._canvas.height)
            return self._canvas.action_at(*given)
        if isinstance(given, _Paste):
            return partial(screen.paste, given.text)
        last_key, self._last_key = self._last_key, given
        if field and field.press(given):
            return lambda: None
        actions = {name: action for key in screen.keys() for name, action in key.actions.items()}
        action = actions.get(given) or actions.get(given.lower())
        # A letter that is no key begins a word, which must not run as keys. But one that was
        # pressed just before is only a key pressed once too often.
        if not action and field and len(given) == 1 and given != last_key:
            field.paste(given)
            return lambda: None
        return action
