"""Sending SQLite's log to the disk soon after a commit, on a thread, while the rooms go on.

A power cut then loses little, and SQLite's own checkpoint, which stops every room until the log is
on the disk, finds little left to send. A second connection could make the checkpoint itself, but
before SQLite 3.51.3 that can race with a commit and damage the database.
"""

import os
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

SECONDS_BETWEEN = 0.25


class Flusher:
    def __init__(self, database: Path) -> None:
        self._log = Path(f"{database.resolve()}-wal")
        self._due, self._closed = Event(), Event()
        self._thread = Thread(target=self._run, name="flusher", daemon=True)
        self._thread.start()

    def soon(self) -> None:
        if not self._due.is_set():
            self._due.set()

    def close(self) -> None:
        self._closed.set()
        self._due.set()
        self._thread.join()

    def _run(self) -> None:
        # A failing disk is for SQLite to report, at its next write.
        with suppress(OSError), self._log.open("r+b") as log:
            while self._due.wait() and not self._closed.wait(SECONDS_BETWEEN):
                self._due.clear()
                with suppress(OSError):
                    os.fsync(log)
