"""Small boxes over a screen: a message, a question, a line to type, and a wait."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, width_of, wrap
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, draw_footer, key
from parlour_client.ui.menu import Menu, Row
from parlour_client.ui.screen import Screen
from parlour_client.ui.shell import Shell

T = TypeVar("T")

WIDTH = 58


class Cancelled(Exception):
    """The player backed out."""


def box(canvas: Canvas, title: str, width: int, height: int) -> Canvas:
    """Clear and frame the middle of a canvas. Returns the inside, of about the size asked."""
    outer = canvas.middle(min(width + 6, canvas.width), min(height + 2, canvas.height))
    canvas.middle(canvas.width, outer.height).fill()  # Or scraps of words show on both sides.
    return outer.frame(theme.ACCENT, title=title).part(2, 0, outer.width - 6)


class Question(Screen[str]):
    """Ends with the key that was chosen. Escape, or no longer `still`, stands for the last."""

    is_dialog = guards_words = True

    def __init__(
        self,
        title: str,
        text: Sequence[str],
        answers: Mapping[str, str],
        still: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__()
        self._still = still
        self._title, self._text, self._answers = title, text, answers

    def draw(self, canvas: Canvas) -> None:
        width = min(WIDTH, canvas.width - 10)
        lines = [line for paragraph in self._text for line in wrap(paragraph, width)]
        inside = box(canvas, self._title, width + 2, len(lines) + 4)
        draw_footer(inside.part(0, inside.lines(1, 1, lines) + 1), self.keys())

    def hear_words(self, text: str) -> None:
        for name, does in self._answers.items():
            if text.strip().lower() == does:
                self.finish(name)
                return
        self._decline()

    def stray_letter(self) -> Action:
        """Or a word that is typed slowly would come to a letter that answers."""
        return self._decline

    def _decline(self) -> None:
        if len(self._answers) > 1:
            self.finish(list(self._answers)[-1])

    async def attend(self) -> None:
        if not self._still():
            self.finish(list(self._answers)[-1])

    def keys(self) -> list[Key]:
        last = list(self._answers)[-1]
        return [
            key((name, "escape") if name == last else name, does, partial(self.finish, name))
            for name, does in self._answers.items()
        ]


class Card(Screen[None]):
    """A few lines, as they are, with nothing behind them."""

    is_dialog = True

    def __init__(self, title: str, lines: Sequence[str]) -> None:
        super().__init__()
        self._title, self._lines = title, lines

    def draw(self, canvas: Canvas) -> None:
        canvas.fill()
        inside = box(canvas, self._title, max(map(width_of, self._lines)) + 4, len(self._lines) + 2)
        inside.lines(2, 1, self._lines, theme.BOLD)

    def keys(self) -> list[Key]:
        return [key(("enter", "escape", "q", " "), "go on", partial(self.finish, None))]


class Interlude(Screen[None]):
    """A line between two screens, which stays until the player has stopped typing."""

    def __init__(self, shell: Shell, text: str) -> None:
        super().__init__()
        self._shell, self._text = shell, text

    async def opening(self) -> None:
        self._shell.refresh()
        await self._shell.typeahead.drop_until_quiet()
        self.finish(None)

    def draw(self, canvas: Canvas) -> None:
        box(canvas, "", WIDTH, 3).centre(1, self._text, theme.BOLD)

    def keys(self) -> list[Key]:
        return []


class Picker(Screen[str | None]):
    """A short list to choose from."""

    is_dialog = guards_words = True

    def __init__(self, title: str, choices: Sequence[str], first: str | None = None) -> None:
        super().__init__()
        self._title = title
        self._rows = [Row(text, partial(self.finish, text), text) for text in choices]
        self._menu = Menu(lambda: self._rows, first)
        self._width = max([44, *(width_of(text) + 5 for text in choices)])

    def draw(self, canvas: Canvas) -> None:
        inside = box(canvas, self._title, self._width, len(self._rows) + 2)
        self._menu.draw(inside.part(0, 1, None, inside.height - 2))

    def keys(self) -> list[Key]:
        return [*self._menu.keys(), key(("escape", "q"), "back", partial(self.finish, None))]


async def pick(shell: Shell, title: str, choices: Mapping[str, Callable[[], Awaitable[T]]]) -> None:
    if chosen := await shell.show(Picker(title, list(choices))):
        await choices[chosen]()


async def inform(shell: Shell, title: str, *text: str) -> None:
    await shell.show(Question(title, text, {"enter": "go on"}))


async def confirm(
    shell: Shell, title: str, text: str, still: Callable[[], bool] = lambda: True
) -> bool:
    return await shell.show(Question(title, [text], {"y": "yes", "n": "no"}, still)) == "y"


class Prompt(Screen[T | None]):
    """Asks until `accept` takes the text. It refuses with a ValueError that says why."""

    is_dialog = True

    def __init__(self, title: str, text: str, field: Field, accept: Callable[[str], T]) -> None:
        super().__init__()
        self._title, self._text, self._field, self._accept = title, text, field, accept
        self._error = ""

    def draw(self, canvas: Canvas) -> None:
        width = min(WIDTH, canvas.width - 6)
        lines, errors = wrap(self._text, width), wrap(self._error, width)
        inside = box(canvas, self._title, width, len(lines) + len(errors) + 4)
        y = inside.lines(0, 1, lines) + 1
        self._field.draw(inside.part(inside.put(0, y, "› ", theme.ACCENT), y))
        inside.lines(0, y + 1, errors, theme.BAD)

    def field(self) -> Field:
        return self._field

    def keys(self) -> list[Key]:
        return [
            key("enter", "go on", self._submit),
            key("escape", "back", lambda: self.finish(None)),
        ]

    def _submit(self) -> None:
        try:
            self.finish(self._accept(self._field.text))
        except ValueError as error:
            self._error = str(error)


class _Wait(Screen[None]):
    is_dialog = True

    def __init__(self, text: Callable[[], str], shell: Shell) -> None:
        super().__init__()
        self._text, self._shell = text, shell

    def draw(self, canvas: Canvas) -> None:
        lines = wrap(self._text(), min(WIDTH, canvas.width - 6))
        inside = box(canvas, "", WIDTH, len(lines) + 2)
        for y, line in enumerate(lines, 1):
            inside.centre(y, line)
        self._shell.redraw_in(0.2)

    def keys(self) -> list[Key]:
        return [key(("escape", "q"), "cancel", lambda: self.finish(None))]


async def wait_for(
    shell: Shell, work: Awaitable[T], text: str | Callable[[], str], keeps_keys: bool = True
) -> T:
    """Await something that may be slow. If it is, say so and let the player give up."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.wait([task], timeout=0.7)
        if task.done():
            return task.result()
        screen = _Wait(text if callable(text) else lambda: text, shell)
        task.add_done_callback(lambda _: screen.finish(None))
        task.add_done_callback(lambda _: shell.refresh())
        with shell.typeahead.set_aside() if keeps_keys else nullcontext():
            await shell.show(screen)
            if not task.done():
                raise Cancelled
            return task.result()
    finally:
        task.cancel()
