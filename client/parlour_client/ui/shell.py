"""The terminal: one prompt_toolkit application that shows a stack of screens.

`await shell.show(screen)` runs a screen to its result, so the way through the client is plain
async code. Keys wait in a queue and are handled one at a time, so typing ahead loses nothing.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from parlour_client.ui import chrome
from parlour_client.ui.canvas import Action, Canvas
from parlour_client.ui.canvas_window import CanvasWindow
from parlour_client.ui.key_reader import KeyReader, Paste
from parlour_client.ui.keys import Key
from parlour_client.ui.layouts import meant_key
from parlour_client.ui.screen import Screen
from parlour_client.ui.typeahead import Click, Typeahead, Typed

T = TypeVar("T")

_NOT_KEYS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse, Keys.Ignore)
# Synchronised output: a terminal that knows it shows a frame whole, and others ignore it.
FRAME_BEGINS, FRAME_ENDS = "\x1b[?2026h", "\x1b[?2026l"


class Quit(Exception):
    """Ctrl-C was pressed."""


class Shell:
    def __init__(
        self,
        ascii_only: bool = False,
        no_colour: bool = False,
        suspend: Callable[[], None] | None = None,
    ) -> None:
        self.has_unicode = not ascii_only
        self._suspend = suspend
        self._screens: list[Screen[Any]] = []
        self.typeahead = Typeahead()
        self.banner: Callable[[], chrome.Banner | None] = lambda: None
        self.interruption: Exception | None = None  # To be raised in whatever screen is shown.
        self._reader = KeyReader(self._read)
        self._canvas = Canvas(0, 0)
        self._fits = True
        self._alarm: asyncio.TimerHandle | None = None
        bindings = KeyBindings()
        for name in Keys:
            if name not in _NOT_KEYS:
                bindings.add(name, eager=name is not Keys.Any)(self._pressed)
        self._app: Application[None] = Application(
            layout=Layout(CanvasWindow(self._draw, self._on_mouse, self.has_unicode)),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            min_redraw_interval=0.015,
            color_depth=ColorDepth.MONOCHROME if no_colour else None,
        )
        self._app.ttimeoutlen = 0.01  # It is the key reader that waits for a sequence's tail.
        if isinstance(self._app.output, Vt100_Output):
            self._app.before_render += _begin_frame
            self._app.after_render += _end_frame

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
                self._check_interruption()
                action = await self._action(screen, await self.typeahead.take())
                self._check_interruption()
                if action:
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

    @property
    def top(self) -> Screen[Any] | None:
        return self._screens[-1] if self._screens else None

    def refresh(self) -> None:
        """Something other than a key has changed a screen, or finished it."""
        self._app.invalidate()
        self.typeahead.wake()

    def interrupt(self, error: Exception) -> None:
        """Unwind the screens, up to whoever catches this."""
        self.interruption = error
        self.refresh()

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

    def _draw(self, width: int, height: int) -> Canvas:
        if self._screens:  # Between two screens the last picture stays, without a flicker.
            self._canvas = Canvas(width, height)
            self._fits = chrome.draw(self._canvas, self._screens, self.banner())
        return self._canvas

    def _on_mouse(self, mouse_event: MouseEvent) -> None:
        kind = mouse_event.event_type
        if kind is MouseEventType.SCROLL_UP:
            self.typeahead.put("up")
        elif kind is MouseEventType.SCROLL_DOWN:
            self.typeahead.put("down")
        elif kind is MouseEventType.MOUSE_DOWN and mouse_event.button is MouseButton.LEFT:
            self.typeahead.put(Click(*mouse_event.position))

    def _check_interruption(self) -> None:
        error, self.interruption = self.interruption, None
        if error:
            raise error

    def _pressed(self, event: KeyPressEvent) -> None:
        self._reader.feed(event.key_sequence[0])

    def _read(self, typed: str | Paste) -> None:
        if typed == "c-l":
            self._app.renderer.clear()
        elif typed == "c-z" and self._suspend:
            run_in_terminal(self._suspend)
        else:
            self.typeahead.put("c-c" if typed == Keys.SIGINT.value else typed)

    async def _action(self, screen: Screen[Any], typed: Typed | None) -> Action | None:
        if typed == "c-c":
            raise Quit
        if typed is None or not self._fits:
            return None
        if isinstance(typed, Click):
            # The picture may be a frame behind, and its spots those of a screen that has gone.
            self._draw(self._canvas.width, self._canvas.height)
            return self._canvas.action_at(*typed)
        if isinstance(typed, Paste):
            return partial(screen.paste, typed.text)
        for entry in banner.keys if (banner := self.banner()) else ():
            if typed in entry.actions:
                return entry.actions[typed]
        field, name = screen.field(), meant_key(typed)
        if field and field.press(typed):
            return lambda: None
        key = _key_named(screen, name)
        if (
            screen.guards_words
            and len(typed) == 1
            and typed.isalpha()
            and not (key and key.instant)
        ):
            if await self.typeahead.begins_word(typed):
                if field:
                    return partial(field.paste, typed)
                return partial(screen.hear_words, typed + await self.typeahead.take_words())
            key = key and _key_named(screen, name)  # The game may have moved on meanwhile.
            if key is None:
                return screen.stray_letter()
        return key.actions[name] if key else None


def _begin_frame(app: Application[None]) -> None:
    app.output.write_raw(FRAME_BEGINS)


def _end_frame(app: Application[None]) -> None:
    app.output.write_raw(FRAME_ENDS)
    app.output.flush()


def _key_named(screen: Screen[Any], name: str) -> Key | None:
    return next((key for key in reversed(screen.keys()) if name in key.actions), None)
