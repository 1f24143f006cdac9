"""A line of text being typed. The editing is prompt_toolkit's."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, width_of
from parlour_client.ui.layouts import meant_key
from parlour_protocol.text import clean


class Field:
    def __init__(
        self,
        text: str = "",
        *,
        placeholder: str = "",
        begins_with: str | None = None,
        secret: bool = False,
        longest: int = 200,
    ) -> None:
        self.placeholder = placeholder
        self._begins_with = begins_with  # While it is empty, all else is for the screen's keys.
        self._secret = secret
        self._longest = longest
        self._buffer = Buffer(document=Document(text))

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def cursor(self) -> int:
        return self._buffer.cursor_position

    def clear(self) -> None:
        self._buffer.reset()

    def paste(self, text: str) -> None:
        """A paste is only ever text: its line ends press no key."""
        self._insert(text.strip("\r\n") if self._secret else clean(text))

    def press(self, key: str) -> bool:
        """Whether the key was for this field."""
        if len(key) == 1:
            begins = self._begins_with is None or meant_key(key) in self._begins_with
            wanted = begins or bool(self.text.strip())
            if wanted:
                self._insert(key)
            return wanted
        buffer = self._buffer
        word = -(buffer.document.find_start_of_previous_word(WORD=True) or 0)
        ahead = buffer.document.find_next_word_ending(include_current_position=True, WORD=True) or 0
        edits: dict[str, Callable[[], object]] = {
            "backspace": buffer.delete_before_cursor,
            "delete": buffer.delete,
            "left": buffer.cursor_left,
            "right": buffer.cursor_right,
            "home": lambda: buffer.cursor_left(len(self.text)),
            "end": lambda: buffer.cursor_right(len(self.text)),
            "c-u": lambda: buffer.delete_before_cursor(len(self.text)),
            "c-k": lambda: buffer.delete(len(self.text)),
            "alt-d": lambda: buffer.delete(ahead),
            **dict.fromkeys(("c-w", "alt-backspace"), lambda: buffer.delete_before_cursor(word)),
            **dict.fromkeys(("alt-b", "alt-left", "c-left"), lambda: buffer.cursor_left(word)),
            **dict.fromkeys(("alt-f", "alt-right", "c-right"), lambda: buffer.cursor_right(ahead)),
        }
        if key in edits and self.text:
            edits[key]()
            return True
        return False

    def draw(self, canvas: Canvas, focused: bool = True) -> None:
        text = "•" * len(self.text) if self._secret else self.text
        cursor, style = self._buffer.cursor_position, theme.BOLD
        if not text:
            text, style = self.placeholder, theme.DIM
        before, under, after = text[:cursor], text[cursor : cursor + 1] or " ", text[cursor + 1 :]
        x = min(0, canvas.width - width_of(before + under))
        canvas.put(
            x, 0, [(style, before), ("reverse" if focused else style, under), (style, after)]
        )

    def _insert(self, text: str) -> None:
        text = text.encode(errors="replace").decode()  # A terminal may send what is not UTF-8.
        self._buffer.insert_text(text[: self._longest - len(self.text)], fire_event=False)
