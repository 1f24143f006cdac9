"""Tying SQLite's write-ahead log to its own database file.

SQLite applies whatever log lies beside a file, and so ruins a file that was put back from a copy.
So each log begins with a commit that changes the one row of `log_mark` from (a, b) to (b, c), where
c is new and random. Before or after a checkpoint, only the log's own file has b on that page.
"""

import logging
import re
import secrets
import sqlite3
import struct
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from parlour_system.folders import flush_folder

log = logging.getLogger("parlour")

LONGEST_BYTES = 16 * 1024 * 1024  # Moves wait for a checkpoint, so they are kept far apart.

_PREFIX = b"\xffParlour log\xff"  # No UTF-8, so that no one's text looks like it.
_HALF = 16
_MARK = re.compile(re.escape(_PREFIX) + b"(.{%d})" % (2 * _HALF), re.DOTALL)
# From SQLite's file format: the page size in the log's header, then the first frame's page number.
_HEADERS = struct.Struct("!8xI20xI20x")


class Mark(NamedTuple):
    value: bytes
    page_start: int  # In the database file.
    page_size: int

    def is_of(self, file: BinaryIO) -> bool:
        file.seek(self.page_start)
        return self.value[:_HALF] in file.read(self.page_size)


def log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def mark_of(wal: Path) -> Mark | None:
    """The mark that a log begins with."""
    with suppress(FileNotFoundError, struct.error), wal.open("rb") as file:
        size, page = _HEADERS.unpack(file.read(_HEADERS.size))
        if found := _MARK.search(file.read(min(size, 65536))):
            return Mark(found[1], (page - 1) * size, size)
    return None


def restart(connection: sqlite3.Connection, wal: Path) -> None:
    """Move the log into the file, and begin a new one. A backup that is reading puts that off."""
    _, frames, moved = connection.execute("PRAGMA wal_checkpoint(RESTART)").fetchone()
    if frames != moved or frames < 0:
        return
    (before,) = connection.execute("SELECT mark FROM log_mark").fetchone()
    value = before[-_HALF:].rjust(_HALF) + secrets.token_bytes(_HALF)
    _write(connection, _PREFIX + value)
    if (first := mark_of(wal)) and first.value != value:  # A reader has kept the old log going.
        _write(connection, before)


def unmark(copy: sqlite3.Connection) -> None:
    """A copy has its pages in another order, so no log of the original is its own."""
    if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'log_mark'").fetchone():
        _write(copy, _PREFIX + secrets.token_bytes(2 * _HALF))


def is_of_unknown_origin(path: Path) -> bool:
    """Whether a file that has been given marks has a log that begins with none."""
    wal = log_of(path)
    has_frames = wal.exists() and wal.stat().st_size > _HEADERS.size
    return has_frames and not mark_of(wal) and path.exists() and _PREFIX in path.read_bytes()


def has_own_log(path: Path) -> bool:
    if not (path.exists() and log_of(path).exists()):
        return False
    if (mark := mark_of(log_of(path))) is None:
        return not is_of_unknown_origin(path)
    with path.open("rb") as file:
        return mark.is_of(file)


def set_aside_if_foreign(path: Path) -> None:
    wal = log_of(path)
    if mark_of(wal) is None or has_own_log(path):
        return
    aside = wal.with_name(f"{wal.name}.set-aside-{time.strftime('%Y%m%d-%H%M%S')}")
    wal.replace(aside)
    Path(f"{path.resolve()}-shm").unlink(missing_ok=True)
    flush_folder(wal.parent)
    log.warning("%s belongs to another %s, and is set aside as %s.", wal, path.name, aside.name)


def _write(connection: sqlite3.Connection, mark: bytes) -> None:
    connection.execute("UPDATE log_mark SET mark = ?", (mark,))
