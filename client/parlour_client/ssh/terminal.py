"""A guest's terminal: prompt_toolkit's SSH session, with a bound on all that crosses it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TextIO, cast

from asyncssh import EXTENDED_DATA_STDERR, SSHServerChannel
from prompt_toolkit.contrib.ssh import PromptToolkitSSHSession
from prompt_toolkit.data_structures import Size

from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.ui.dialogs import Cancelled
from parlour_client.ui.shell import Quit, Shell
from parlour_protocol.refusal import Refusal
from parlour_system.rate_limit import RateLimit

log = logging.getLogger("parlour")

LARGEST_WINDOW = Size(rows=80, columns=240)
UNREAD_BYTES = 512 * 1024
KEYS_AT_ONCE = 100
KEYS_A_SECOND = 1_000
KEYS_IN_TWO_MINUTES = 60_000
NO_TERMINAL = "Parlour runs no commands, and needs a terminal: connect with ssh -t and no command."


class _Screen:
    """Stands in for standard output."""

    encoding = "utf-8"

    def __init__(self, write: Callable[[str], None]) -> None:
        self.write = write

    def isatty(self) -> bool:
        return True

    def flush(self) -> None:
        pass


class GuestTerminal(PromptToolkitSSHSession):
    _chan: SSHServerChannel[str]

    def __init__(
        self, visit: Callable[[Shell], Awaitable[None]], unsent: Callable[[], int]
    ) -> None:
        super().__init__(lambda _: self._serve(), enable_cpr=False)
        self.stdout = cast(TextIO, _Screen(self._write))
        self._visit = visit
        self._unsent = unsent
        self._farewell = "Goodbye!"
        self._keys: asyncio.Queue[str] = asyncio.Queue()
        self._resizing: asyncio.TimerHandle | None = None
        self._has_command = False

    def exec_requested(self, command: str) -> bool:
        self._has_command = True  # Accepted only so as to be answered with a sentence.
        return True

    def session_started(self) -> None:
        if self._has_command or self._chan.get_terminal_type() in (None, "dumb"):
            self._chan.write(f"{NO_TERMINAL}\r\n", EXTENDED_DATA_STDERR)
            self._chan.exit(1)
        else:
            super().session_started()

    def data_received(self, data: str, datatype: object) -> None:
        # The base class writes to a pipe, and a full one would block every guest.
        self._chan.pause_reading()
        self._keys.put_nowait(data)

    def eof_received(self) -> bool:
        self.end("Goodbye!")
        return True

    def terminal_size_changed(
        self, width: int, height: int, pixwidth: object, pixheight: object
    ) -> None:
        def redraw() -> None:
            self._resizing = None
            super(GuestTerminal, self).terminal_size_changed(width, height, 0, 0)

        self._resizing = self._resizing or asyncio.get_running_loop().call_later(0.1, redraw)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    def end(self, farewell: str) -> None:
        if self.interact_task and not self.interact_task.cancelling():
            self._farewell = farewell
            self.interact_task.cancel()

    def _get_size(self) -> Size:
        rows, columns = super()._get_size()
        return Size(
            min(rows or 24, LARGEST_WINDOW.rows), min(columns or 80, LARGEST_WINDOW.columns)
        )

    def _write(self, text: str) -> None:
        if self._chan.get_write_buffer_size() + self._unsent() > UNREAD_BYTES:
            self._chan.get_connection().abort()
        with suppress(BrokenPipeError):
            self._chan.write(text.replace("\n", "\r\n"))

    def _shell(self) -> Shell:
        """As the guest's own environment asks, where their ssh has sent it."""
        sent = self._chan.get_environment()
        locale = sent.get("LC_ALL") or sent.get("LC_CTYPE") or sent.get("LANG") or "utf"
        return Shell(ascii_only="utf" not in locale.lower(), no_colour=bool(sent.get("NO_COLOR")))

    async def _serve(self) -> None:
        shell, typing, status = self._shell(), asyncio.create_task(self._type()), 1
        try:
            with suppress(Quit, Cancelled, asyncio.CancelledError):
                await shell.run(lambda: self._visit(shell))
            status = 0
        except (CannotConnect, Refusal, LinkLost) as error:
            self._farewell = str(error)
        except TimeoutError:
            self._farewell = "That took too long. Connect again when you are ready."
        except Exception:
            log.exception("A guest's client failed")
            self._farewell = "Parlour failed. Your game is kept: connect again."
        finally:
            typing.cancel()
            if self._resizing:
                self._resizing.cancel()
        self._write(f"{self._farewell}\n")
        self._chan.exit(status)

    async def _type(self) -> None:
        """Hand the keys on at a bounded rate, and cut off a flood that lasts."""
        rate_limit = RateLimit(time.monotonic, KEYS_IN_TWO_MINUTES, 120)
        while True:
            keys = await self._keys.get()
            for start in range(0, len(keys), KEYS_AT_ONCE):
                some = keys[start : start + KEYS_AT_ONCE]
                if rate_limit.wait(self):
                    return self.end("That was too much input.")
                rate_limit.spend(self, len(some))
                super().data_received(some, None)
                await asyncio.sleep(len(some) / KEYS_A_SECOND)
            self._chan.resume_reading()
