"""A program in a pseudo-terminal, read back as a person would see it."""

import asyncio
import os
import re
import signal
from contextlib import suppress

import pyte

from parlour_client.ui.shell import FRAME_BEGINS, FRAME_ENDS
from support.process import BIN
from support.wire import PATIENCE

ENTER, ESCAPE, CTRL_C, CTRL_Y, CTRL_N = "\r", "\x1b", "\x03", "\x19", "\x0e"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


# A whole frame, or what is written outside frames. An escape that is cut short may begin one.
_BEGINS, _ENDS = re.escape(FRAME_BEGINS), re.escape(FRAME_ENDS)
_PIECE = re.compile(rf"{_BEGINS}.*?{_ENDS}|(?:(?!{_BEGINS}|\x1b[\[?\d]*\Z).)+".encode(), re.S)


class Terminal:
    """It never shows half a frame, and a wait ends on the very frame that it was waiting for."""

    def __init__(
        self, *arguments, size=(80, 24), env=None, program=(BIN / "parlour",), before=None, cwd=None
    ):
        self._cwd = cwd
        self._before = before
        self._command = [*program, *map(str, arguments)]
        self._env = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | (env or {})
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._shown = 0  # How much of `raw` is on the screen.
        self._is_awaited = False
        self._changed = asyncio.Event()
        self._at_end = asyncio.Event()

    async def start(self):
        self._master, slave = os.openpty()
        self._set_size()
        self.process = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=self._env,
            cwd=self._cwd,
            preexec_fn=self._as_from_a_shell,
        )
        os.close(slave)
        asyncio.get_running_loop().add_reader(self._master, self._read)
        return self

    @property
    def text(self):
        # Not pyte's `display`, which fails on half of a wide character.
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in rows)

    def type(self, *keys):
        os.write(self._master, "".join(keys).encode(errors="surrogateescape"))

    def paste(self, text):
        self.type(f"\x1b[200~{text}\x1b[201~")

    def find(self, text):
        for y in range(self.screen.lines):
            cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
            for x in range(len(cells)):
                if cells[x] and "".join(cells[x:]).startswith(text):
                    return x, y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def look_at(self, text):
        x, y = self.find(text)
        return self.screen.buffer[y][x]

    def click(self, text):
        x, y = self.find(text)
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size()
        self.process.send_signal(signal.SIGWINCH)

    async def until(self, ready, what="the expected screen"):
        self._show_all()
        self._is_awaited = True
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := ready()):
                    if not self._show_next():
                        assert not self._at_end.is_set(), f"ended without {what}:\n{self.text}"
                        self._changed.clear()
                        await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"never saw {what}:\n{self.text}") from None
        finally:
            self._is_awaited = False
        return found

    async def sees(self, *texts):
        def is_all_there():
            shown = self.text
            unwrapped = re.sub(r" *│(?: *│.*)? *\n *│ *", " ", shown)  # A dialog's lines.
            return all(text in shown or text in unwrapped for text in texts)

        await self.until(is_all_there, texts)

    async def loses(self, text):
        await self.until(lambda: text not in self.text, f"the end of {text!r}")

    async def matches(self, pattern):
        return await self.until(lambda: re.search(pattern, self.text), pattern)

    async def press(self, keys, *then):
        self.type(keys)
        await self.sees(*then)

    async def ended(self):
        await asyncio.wait_for(self._at_end.wait(), 60)
        self._show_all()
        assert b"Traceback" not in self.raw, self.raw.decode()
        return await self.process.wait()

    async def close_window(self):
        self.process.send_signal(signal.SIGHUP)
        await self.ended()

    async def close(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        asyncio.get_running_loop().remove_reader(self._master)
        os.close(self._master)

    def _as_from_a_shell(self):
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A test run in the background ignores it.
        if self._before:
            self._before()

    def _set_size(self):
        import termios

        termios.tcsetwinsize(self._master, (self.screen.lines, self.screen.columns))

    def _read(self):
        try:
            data = os.read(self._master, 65536)
        except OSError:
            data = b""
        if not data:
            asyncio.get_running_loop().remove_reader(self._master)
        self._receive(data)

    def _receive(self, data):
        """No data is the end."""
        if not data:
            self._at_end.set()
        self.raw += data
        if not self._is_awaited:
            self._show_all()
        self._changed.set()

    def _show_next(self):
        if piece := _PIECE.match(self.raw, self._shown):
            self._stream.feed(piece[0])
            self._shown = piece.end()
        return piece

    def _show_all(self):
        while self._show_next():
            pass
