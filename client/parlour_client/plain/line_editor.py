"""Typing a line at a terminal. It echoes with backspaces alone, which suits a screen reader."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress

from parlour_client.ui.canvas import width_of
from parlour_client.ui.field import Field
from parlour_client.ui.key_reader import KeyReader, Paste
from parlour_client.ui.suspending import suspend

LONGEST_LINE = 1000


class LineEditor:
    def __init__(self, write: Callable[[str], None]) -> None:
        self.lines: asyncio.Queue[str | None] = asyncio.Queue()  # None stands for the end.
        self.is_secret = False
        self._write = write
        self._input = create_input()
        self._reader = KeyReader(self._press)
        self._field = Field(longest=LONGEST_LINE)
        self._shown, self._cursor = "", 0

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._input.raw_mode(), self._input.attach(self._read):
            yield

    def print_above(self, text: str) -> None:
        self._show("", 0)
        self._write(text)
        self._echo()

    def _read(self) -> None:
        presses: list[KeyPress] = [*self._input.read_keys(), *self._input.flush_keys()]
        for press in presses:
            self._reader.feed(press)
        if self._input.closed:
            self.lines.put_nowait(None)

    def _press(self, key: str | Paste) -> None:
        field = self._field
        if isinstance(key, Paste):
            field.paste(key.text)
        elif key == "enter":
            self.lines.put_nowait(field.text)
            field.clear()
            self._write("\n")
            self._shown, self._cursor = "", 0
        elif key == "c-c":
            signal.raise_signal(signal.SIGINT)
        elif key == "c-d" and not field.text:
            self.lines.put_nowait(None)
        elif key == "c-z":
            with self._input.cooked_mode():
                suspend()
            self._shown, self._cursor = "", 0
        else:
            field.press("delete" if key == "c-d" else key)
        self._echo()

    def _echo(self) -> None:
        if not self.is_secret:
            self._show(self._field.text, self._field.cursor)

    def _show(self, text: str, cursor: int) -> None:
        """Write as little as turns what is shown into this."""
        shown, same = self._shown, len(os.path.commonprefix([self._shown, text]))  # noqa: RUF071
        start = min(same, self._cursor, cursor)
        end = max(start, cursor) if text == shown else len(text)
        blanks = max(0, width_of(shown) - width_of(text))
        back, ahead = width_of(shown[start : self._cursor]), text[start:end] + " " * blanks
        self._write("\b" * back + ahead + "\b" * (width_of(text[cursor:end]) + blanks))
        self._shown, self._cursor = text, cursor
