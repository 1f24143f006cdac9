"""Lines out and lines in."""

import asyncio
import codecs
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from parlour_client.glyphs import ASCII
from parlour_protocol.text import clean


class Console:
    def __init__(self, ascii_only: bool) -> None:
        self.is_person = os.isatty(0)  # A script's lines wait for their turn; a person's do not.
        self._glyphs = ASCII if ascii_only else {}
        self._lines = _lines_of(0)
        self._reading: asyncio.Future[str | None] | None = None

    def say(self, *lines: str) -> None:
        for line in lines:
            encoded = f"{line.translate(self._glyphs)}\n".encode(sys.stdout.encoding, "replace")
            # Not `os.write`, which a Windows console would read in its old code page. And not
            # `print`, which complains at exit if the reader, such as `head`, has had enough.
            with suppress(OSError), open(1, "wb", closefd=False) as output:
                output.write(encoded)

    async def read(self) -> str:
        """Raises EOFError at the end. If it is cancelled, the line is kept for the next call."""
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
        if not self.is_person:
            self.say(f"> {clean(line)[:80]}")
        return clean(line)


def _lines_of(descriptor: int) -> Iterator[str]:
    """Not through `sys.stdin`, whose lock a waiting thread would hold while Python exits."""
    with suppress(OSError), open(descriptor, "rb", closefd=False) as raw:
        is_wide = raw.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if is_wide else sys.stdin.encoding if raw.isatty() else "utf-8-sig"
        yield from io.TextIOWrapper(raw, encoding, errors="replace")
