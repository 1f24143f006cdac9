"""A line on standard error that says how far a long job is."""

import shutil
import sys
import time
from datetime import timedelta

BAR_WIDTH = 20


class Progress:
    def __init__(self, noun: str, total: int | None, done: int = 0) -> None:
        self._noun, self._total, self._done_before = noun, total, done
        self._is_live = sys.stderr.isatty()
        self._began = self._shown_at = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() > self._shown_at + (0.1 if self._is_live else 5)

    def show(self, done: int, more: str = "") -> None:
        self._shown_at, line = time.monotonic(), f"{self._noun} {done:,}"
        if self._total and done > self._done_before:
            each = (self._shown_at - self._began) / (done - self._done_before)
            left = timedelta(seconds=round(each * max(0, self._total - done)))
            bar = ("#" * (BAR_WIDTH * done // self._total)).ljust(BAR_WIDTH, ".")
            line = f"[{bar}] {line} of {self._total:,}, {left} left"
        self.wipe()
        line += more
        line = line[: shutil.get_terminal_size().columns - 1] if self._is_live else f"{line}\n"
        print(line, end="", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        print("\r\x1b[K" * self._is_live, end="", file=sys.stderr, flush=True)
