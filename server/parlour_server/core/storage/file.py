"""The open database as files on a disk, which can be deleted or replaced under a running server."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path, PurePath
from threading import Lock
from typing import Literal, TypeVar
from urllib.parse import quote

from parlour_server.core.storage import wal
from parlour_system.folders import replacing

T = TypeVar("T")
Condition = Literal["sound", "deleted", "replaced"]


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path.absolute()), timeout=1, uri=True))


def read_only_uri(path: PurePath) -> str:
    # Not `as_uri`, which makes a UNC path's server the URI's host. SQLite refuses any host.
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), '/:')}?mode=ro"


def copy_database(connection: sqlite3.Connection, path: Path) -> None:
    """As it stands at one moment, with what is in its log, as one file."""
    with replacing(path) as draft:
        connection.execute("VACUUM INTO ?", (str(draft),))
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            wal.unmark(copy)


class DatabaseFile:
    def __init__(self, path: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        self.path = path
        self._connect = connect
        self._in_use = Lock()  # By a reader on a thread, or by whoever puts a new file in place.
        self._open()

    def read_apart(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """For a thread. It sees what had been committed when it began."""
        with self._in_use, read_only(self.path) as reader:
            reader.execute("BEGIN")
            return work(reader)

    def has_long_log(self) -> bool:
        return os.fstat(self._log_file.fileno()).st_size > wal.LONGEST_BYTES

    def restart_log(self) -> None:
        with suppress(sqlite3.Error):  # The log goes on, and this is tried again.
            wal.restart(self.connection, self._log)

    def check(self) -> Condition:
        """Between transactions."""
        if self._file.closed:  # It could not be opened again after `write_back`.
            return "replaced"
        try:
            if not os.path.samestat(self.path.stat(), os.fstat(self._file.fileno())):
                return "replaced"
            if not os.path.samestat(self._log.stat(), os.fstat(self._log_file.fileno())):
                return "deleted"
        except (FileNotFoundError, NotADirectoryError):
            return "deleted"
        if (mark := wal.mark_of(self._log)) is None:  # Another program has made a checkpoint.
            self.restart_log()
        return "replaced" if mark and not mark.is_of(self._file) else "sound"

    def write_back(self) -> None:
        """Make the file anew from the open one, which works even if that has been deleted."""
        copy_database(self.connection, copy := self.path.with_suffix(".written-back"))
        with self._in_use:
            self.restart_log()  # So that the old file is whole without its log.
            self._close()
            for leftover in ("-wal", "-shm"):
                Path(f"{self.path}{leftover}").unlink(missing_ok=True)
            with replacing(self.path) as draft:
                copy.replace(draft)
            self._open()

    def close(self) -> None:
        if self._file.closed:
            return
        condition = self.check()
        if condition == "sound":
            self.restart_log()  # So that no log of this run fits a copy that is made after it.
        if condition != "replaced":
            self._close()
            return
        # The last connection to close moves its log into the file, unless it is read-only.
        with read_only(self.path) as reader:
            with suppress(sqlite3.Error):
                reader.execute("PRAGMA user_version")
            self._close()

    def _open(self) -> None:
        self.connection, self._log = self._connect(), wal.log_of(self.path)
        try:
            for _ in range(2):  # Twice, so that this run's log fits no copy from before it.
                wal.restart(self.connection, self._log)
        except sqlite3.Error:
            self.connection.close()
            raise
        # Open throughout, since closing any descriptor of a file drops SQLite's locks on it.
        self._file, self._log_file = (path.open("rb", 0) for path in (self.path, self._log))

    def _close(self) -> None:
        self._log_file.close()  # First, or Windows would not let SQLite delete it.
        self.connection.close()
        self._file.close()
