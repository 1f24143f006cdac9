"""From prompt_toolkit's key presses to the names of keys.

prompt_toolkit hands on a sequence that it does not know, or that comes in pieces, as Escape and
then ordinary characters. Here those are put together again, to be one key or none.
"""

import asyncio
import re
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

ESC = "\x1b"
SECONDS_FOR_ESCAPE = 0.2  # With nothing after it for so long, it was the Escape key.
SECONDS_FOR_A_TAIL = 2

_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab"}
_NAMES |= {"c-a": "home", "c-e": "end", "<scroll-up>": "up", "<scroll-down>": "down"}
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# The sequences of ECMA-48 that lack their end, with xterm's old mouse and Linux's function keys.
_UNFINISHED = re.compile(
    r"\x1b(\[M.{0,2}|\[\[|\[(?!\d+\$)[0-?]*[ -/]*|O[\d;]*|[\]P_^X][^\a\x1b]*\x1b?)", re.DOTALL
)


class Paste(NamedTuple):
    text: str


class KeyReader:
    """A key's name is its character, or such as `enter`, `c-w` and `alt-backspace`."""

    def __init__(self, deliver: Callable[[str | Paste], None]) -> None:
        self._deliver = deliver
        self._held = ""
        self._escape: asyncio.TimerHandle | None = None  # Running until Escape is delivered.
        self._last_at = 0.0
        self._after_return = False

    def feed(self, press: KeyPress) -> None:
        name = press.key.value if isinstance(press.key, Keys) else press.key
        after_return, self._after_return = self._after_return, name == "c-m"
        # Alt-[ and Alt-O look like beginnings, and must not wait for ever.
        if monotonic() - self._last_at > SECONDS_FOR_A_TAIL and re.match(
            r"\x1b[^\[]|..$", self._held
        ):
            self._held = ""
        self._last_at = monotonic()
        if press.key is Keys.BracketedPaste:
            self._deliver(Paste(press.data))
        elif name == "c-c":
            self._held = ""
            self._deliver(name)
        elif self._held.startswith(_PASTE_START):
            self._go_on_pasting(press.data)
        elif len(self._held) > 1:
            self._go_on(name, press.data)
        elif name == "escape":
            self._begin()
        elif press.data == "\x9b":  # ESC [ as one character.
            self._held = "\x1b["
        elif self._held:
            self._after_escape(name, press.data)
        elif not (name == "c-j" and after_return):
            self._deliver(_NAMES.get(name, name))

    def _begin(self) -> None:
        self._held = ESC
        if self._escape is None:
            self._escape = asyncio.get_running_loop().call_later(
                SECONDS_FOR_ESCAPE, self._was_escape
            )

    def _was_escape(self) -> None:
        self._escape = None  # It stays held, since a tail may yet come.
        self._deliver("escape")

    def _after_escape(self, name: str, data: str) -> None:
        is_alt, self._held = self._escape is not None, ""
        if self._escape:
            self._escape.cancel()
            self._escape = None
        if data in ("[", "O") or (is_alt and _UNFINISHED.fullmatch(ESC + data)):
            self._held = ESC + data
        else:
            self._deliver("alt-" * is_alt + _NAMES.get(name, name))

    def _go_on(self, name: str, data: str) -> None:
        sequence, self._held = self._held + data, ""
        if _UNFINISHED.fullmatch(sequence) or sequence == _PASTE_START:
            self._held = sequence
        elif name == "escape":
            self._begin()
        elif isinstance(known := ANSI_SEQUENCES.get(sequence), Keys):
            self._deliver(_NAMES.get(known.value, known.value))

    def _go_on_pasting(self, data: str) -> None:
        self._held += data
        if self._held.endswith(_PASTE_END):
            text, self._held = self._held[len(_PASTE_START) : -len(_PASTE_END)], ""
            self._deliver(Paste(text))
