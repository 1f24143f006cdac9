"""Opening the database, and migrating it. A file that will not do is left untouched."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from parlour_server.core.storage import wal
from parlour_server.core.storage.database import Database, StoreError
from parlour_server.core.storage.file import DatabaseFile, copy_database, read_only
from parlour_server.core.storage.schema import (
    APPLICATION_ID,
    FILE_NAME,
    FORMAT,
    INDEXES,
    MIGRATIONS,
)

# Above this size only the tables that a start needs are checked, so that starting stays quick.
CHECKED_WHOLE_BYTES = 8_000_000


def open_database(path: Path, durable: bool = False) -> Database:
    """The caller holds the folder's lock."""
    with explained(path):
        set_aside_foreign_log(path)
        return Database(DatabaseFile(path, partial(_connect, path, durable)), durable)


def set_aside_foreign_log(path: Path) -> None:
    if wal.is_of_unknown_origin(path):
        raise StoreError(
            f"{path}-wal was written by another program or an earlier Parlour, and may belong to "
            f"another file. Both are untouched. To go on from {path.name} alone, run: "
            f"parlour restore {path} --data {path.parent}"
        )
    wal.set_aside_if_foreign(path)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about this file into advice."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote the damage.
        raise StoreError(_explain(error, path)) from error


def advice_for_a_full_disk(folder: Path) -> str:
    return (
        f"The disk that holds {folder} is full. Free 50 MB on it, or move that whole folder to "
        f"another disk and give it as --data. Do not delete {FILE_NAME}-wal: "
        "it holds the latest moves."
    )


def format_of(path: Path) -> int:
    """Look without writing. Returns the file's format, or 0 if it is still empty."""
    with read_only(path) as file:

        def ask(pragma: str) -> Any:
            return file.execute(f"PRAGMA {pragma}").fetchone()[0]

        if not file.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if ask("application_id") != APPLICATION_ID:
            raise StoreError(
                f"{path} is not Parlour's database. Move it, or choose another --data."
            )
        if not 0 < (found := int(ask("user_version"))) <= FORMAT:
            raise StoreError(
                f"{path} has format {found}, from a newer Parlour; this one reads format {FORMAT}. "
                "It is untouched. Update Parlour, or choose another --data."
            )
        whole = path.stat().st_size <= CHECKED_WHOLE_BYTES
        for part in ("",) if whole else ("(server)", "(players)", "(rooms)", "(steps)"):
            if ask(f"quick_check{part}") != "ok":
                raise sqlite3.DatabaseError("its pages do not add up")
        return found


def _connect(path: Path, durable: bool) -> sqlite3.Connection:
    found = format_of(path) if path.exists() else 0
    if not found:
        path.touch(0o600)  # It will hold hidden cards and private rooms' codes.
    # Commits are made on another thread, but never while the event loop uses the connection.
    connection = sqlite3.connect(path, isolation_level=None, timeout=1, check_same_thread=False)
    try:
        if 0 < found < FORMAT:
            copy_database(connection, path.with_suffix(f".format-{found}.db"))
        _prepare(connection, found, durable)
    except (sqlite3.Error, OSError):
        connection.close()
        raise
    return connection


def _prepare(connection: sqlite3.Connection, found: int, durable: bool) -> None:
    if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        # With no journal file for this one write, since a kill would leave it behind.
        connection.executescript("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL")
    connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    for flushes in ("fullfsync", "checkpoint_fullfsync"):  # Or macOS stops at the disk's cache.
        connection.execute(f"PRAGMA {flushes} = ON")
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # `wal.restart` does it, and marks the log.
    connection.execute(f"PRAGMA journal_size_limit = {wal.LONGEST_BYTES}")
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    migration = "".join([*MIGRATIONS[found:], marks]) if found < FORMAT else ""
    connection.executescript(f"BEGIN IMMEDIATE; {migration}")  # Fails if another is writing.
    if not found:
        connection.execute("INSERT INTO server VALUES (?)", (secrets.token_hex(16),))
    connection.commit()
    connection.executescript(INDEXES)
    # No room is to wait for a backup that is reading.
    connection.execute("PRAGMA busy_timeout = 0")


def _explain(error: Exception, path: Path) -> str:
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"{path} is locked by another program. Close that, then start the server again."
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
        return (
            f"{path} is damaged ({error}). It is untouched. "
            "Put a backup back with `parlour restore`, or move it away to start afresh."
        )
    # A full disk also comes as a failure to open or to grow the files beside the database.
    if name == "SQLITE_FULL" or shutil.disk_usage(path.parent).free < 1_000_000:
        return advice_for_a_full_disk(path.parent)
    return (
        f"{path} cannot be opened ({error}). Check its permissions, and the disk's free space and "
        f"quota. Do not delete {FILE_NAME}-wal: it holds the latest moves."
    )
