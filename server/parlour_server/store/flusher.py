"""Sending SQLite's log to the disk soon after a commit, on a thread, while the rooms go on.

A power cut then loses little, and SQLite's own checkpoint, which stops every room until the log is
on the disk, finds little left to send. A second connection could make the checkpoint itself, but
before SQLite 3.51.3 that can race with a commit and damage the database.
"""

import logging
from pathlib import Path
from threading import Event, Thread

from parlour_protocol.system.folders import flush_to_disk

log = logging.getLogger("parlour")

SECONDS_BETWEEN = 0.25


class Flusher:
    def __init__(self, database: Path) -> None:
        self.is_failing = False
        self._log = Path(f"{database.resolve()}-wal")
        self._is_due = False
        self._closed = Event()
        self._thread = Thread(target=self._run, name="flusher", daemon=True)
        self._thread.start()

    def soon(self) -> None:
        self._is_due = True

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            with self._log.open("r+b") as file:
                while not self._closed.wait(SECONDS_BETWEEN):
                    if self._is_due or self.is_failing:
                        self._is_due = False
                        self._flush(file.fileno())
        except OSError as error:
            self._report(error)

    def _flush(self, descriptor: int) -> None:
        try:
            flush_to_disk(descriptor)
        except OSError as error:
            self._report(error)
        else:
            if self.is_failing:
                log.info("Flushing to the disk works again.")
            self.is_failing = False

    def _report(self, error: OSError) -> None:
        if not self.is_failing:
            log.error(
                "Could not flush %s to the disk (%s). Games go on, but a power cut would lose "
                "their latest moves. Check the disk.",
                self._log,
                error.strerror or error,
            )
        self.is_failing = True
