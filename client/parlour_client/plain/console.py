"""Lines out and lines in."""

import asyncio
import getpass
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress

from parlour_client.plain.line_editor import LineEditor
from parlour_client.ui.glyphs import ASCII
from parlour_protocol.text import clean


class Console:
    def __init__(self, ascii_only: bool) -> None:
        self.is_person = os.isatty(0)  # A script's lines wait for their turn; a person's do not.
        self.has_unicode = not ascii_only
        self._glyphs = ASCII if ascii_only else {}
        self._lines = _lines_of(0)
        self._reading: asyncio.Future[str | None] | None = None
        self._editor = LineEditor(self._write) if self.is_person and os.isatty(1) else None

    def attached(self) -> AbstractContextManager[None]:
        return self._editor.reading() if self._editor else nullcontext()

    def say(self, *lines: str) -> None:
        text = "".join(f"{line.translate(self._glyphs)}\n" for line in lines)
        (self._editor.print_above if self._editor else self._write)(text)

    def _write(self, text: str) -> None:
        # Not `os.write`, which a Windows console would read in its old code page. And not
        # `print`, which complains at exit if the reader, such as `head`, has had enough.
        with suppress(OSError), open(1, "wb", closefd=False) as output:
            output.write(text.encode(sys.stdout.encoding, "replace"))

    async def read_secret(self, question: str) -> str:
        if self._editor is None:
            return await asyncio.to_thread(getpass.getpass, f"{question} ")
        self.say(question)
        self._editor.is_secret = True
        try:
            return await self._next_line()
        finally:
            self._editor.is_secret = False

    async def read(self) -> str:
        """Raises EOFError at the end. If it is cancelled, the line is kept for the next call."""
        line = clean(await self._next_line())
        if not self.is_person:
            self.say(f"> {line[:80]}")
        return line

    def put_back(self, line: str) -> None:
        self._reading = asyncio.get_running_loop().create_future()
        self._reading.set_result(line)

    async def _next_line(self) -> str:
        if self._reading is None and self._editor:
            self._reading = asyncio.ensure_future(self._editor.lines.get())
        if self._reading is None:
            loop = asyncio.get_running_loop()
            self._reading = reading = loop.create_future()

            def read_one() -> None:
                line = next(self._lines, None)
                with suppress(RuntimeError):  # The program has ended meanwhile.
                    loop.call_soon_threadsafe(reading.set_result, line)

            # A daemon, because nothing can interrupt a read.
            threading.Thread(target=read_one, daemon=True).start()
        line = await asyncio.shield(self._reading)
        if line is None:
            raise EOFError
        self._reading = None
        return line


def _lines_of(descriptor: int) -> Iterator[str]:
    """Not through `sys.stdin`, whose lock a waiting thread would hold while Python exits."""
    encoding = sys.stdin.encoding if os.isatty(descriptor) else "utf-8-sig"
    with (
        suppress(OSError),
        open(descriptor, encoding=encoding, errors="replace", closefd=False) as file,
    ):
        yield from file
