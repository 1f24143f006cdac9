"""The database's format, and opening a file of it. A file that will not do is left untouched."""

import os
import secrets
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from parlour_protocol.system.folders import flush_to_disk
from parlour_server.store.database import Database, StoreError
from parlour_server.store.flusher import Flusher

FILE_NAME = "parlour.db"
FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Prlr")

# Above this size only the tables that a start needs are checked, so that starting stays quick.
CHECKED_WHOLE_BYTES = 8_000_000

FORMAT_1 = """
CREATE TABLE server (id TEXT NOT NULL);

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    token_hash BLOB  -- NULL once the host has freed the name.
);

CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never used twice, as codes are.
    code TEXT NOT NULL UNIQUE,
    record BLOB NOT NULL DEFAULT x'',
    occupied INTEGER NOT NULL DEFAULT 1,
    parked_by INTEGER,
    parked_at REAL
);
CREATE INDEX parked_rooms ON rooms (parked_by, parked_at) WHERE parked_by IS NOT NULL;

-- The steps since each room's checkpoint. Apart from its record, so that a move writes little.
CREATE TABLE steps (room INTEGER PRIMARY KEY, steps BLOB NOT NULL);

-- An earlier checkpoint with its steps. `first` counts the room's steps before it.
CREATE TABLE pages (
    room INTEGER NOT NULL,
    first INTEGER NOT NULL,
    page BLOB NOT NULL,
    UNIQUE (room, first)
);

CREATE TABLE results (id INTEGER PRIMARY KEY, result BLOB NOT NULL);
CREATE TABLE played (player INTEGER, result INTEGER, PRIMARY KEY (player, result)) WITHOUT ROWID;

CREATE TABLE standings (
    game TEXT,
    player INTEGER,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    figure REAL,  -- The rating on a board, the best sitting at a table.
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
"""

FORMAT_2 = """
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    record BLOB NOT NULL DEFAULT x'',
    ended REAL
);
CREATE INDEX tournaments_by_end ON tournaments (ended);
-- Apart from the record, so that a result writes little.
CREATE TABLE pairings (
    tournament INTEGER,
    number INTEGER,
    pairing BLOB NOT NULL,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
CREATE TABLE tonight (
    period INTEGER,
    player INTEGER,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (period, player)
) WITHOUT ROWID;
CREATE TABLE said (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE TABLE ignores (player INTEGER, ignored INTEGER, PRIMARY KEY (player, ignored)) WITHOUT ROWID;
CREATE INDEX ignores_by_ignored ON ignores (ignored);
CREATE TABLE mutes (player INTEGER PRIMARY KEY);
CREATE TABLE bans (player INTEGER PRIMARY KEY, address TEXT, since REAL NOT NULL);
CREATE INDEX bans_by_address ON bans (address);
-- By its position, so that puzzles can be added and reordered.
CREATE TABLE solved (player INTEGER, puzzle TEXT, PRIMARY KEY (player, puzzle)) WITHOUT ROWID;
CREATE TABLE misses (
    player INTEGER,
    hand TEXT,
    count INTEGER NOT NULL,
    PRIMARY KEY (player, hand)
) WITHOUT ROWID;
"""
# What each format adds to the one before it.
MIGRATIONS = (FORMAT_1, FORMAT_2)

# These only speed up a search, and are made for a file that lacks them. They are not of the format.
INDEXES = """
CREATE INDEX IF NOT EXISTS ranking ON standings (game, figure DESC, wins DESC, losses, player);
CREATE TABLE IF NOT EXISTS name_looks (player INTEGER, look TEXT, PRIMARY KEY (player, look))
    WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS names_by_look ON name_looks (look);
"""


def open_database(path: Path, durable: bool = False) -> Database:
    try:
        found = _inspect(path) if path.exists() else 0
        if not found:
            path.touch(0o600)  # It will hold hidden cards and private rooms' codes.
        connection = sqlite3.connect(path, isolation_level=None, timeout=1)
        try:
            if 0 < found < FORMAT:
                _keep_copy(connection, path.with_suffix(f".format-{found}.db"))
            _prepare(connection, found, durable)
        except (sqlite3.Error, OSError):
            connection.close()
            raise
    except sqlite3.Error as error:
        raise StoreError(_explain(error, path)) from error
    return Database(connection, Flusher(path))


def read_only_uri(path: PurePath) -> str:
    # Not `as_uri`, which makes a UNC path's server the URI's host. SQLite refuses any host.
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), '/:')}?mode=ro"


def advice_for_a_full_disk(folder: Path) -> str:
    return (
        f"The disk that holds {folder} is full. Free 50 MB on it, or move that whole folder to "
        f"another disk and give it as --data. Do not delete {FILE_NAME}-wal: "
        "it holds the latest moves."
    )


def _inspect(path: Path) -> int:
    """Look without writing. Returns the file's format, or 0 if it is still empty."""
    with closing(sqlite3.connect(read_only_uri(path.absolute()), timeout=1, uri=True)) as file:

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


def _keep_copy(connection: sqlite3.Connection, path: Path) -> None:
    """By way of a draft, so that a copy under that name is always whole."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        connection.execute("VACUUM INTO ?", (str(draft),))
        with draft.open("r+b") as file:
            flush_to_disk(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _prepare(connection: sqlite3.Connection, found: int, durable: bool) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    for flushes in ("fullfsync", "checkpoint_fullfsync"):  # Or macOS stops at the disk's cache.
        connection.execute(f"PRAGMA {flushes} = ON")
    # A checkpoint waits for the disk, and every room with it. So 16 MB apart, not the usual 4.
    connection.execute("PRAGMA wal_autocheckpoint = 4000")
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    migration = "".join([*MIGRATIONS[found:], marks]) if found < FORMAT else ""
    connection.executescript(f"BEGIN IMMEDIATE; {migration}")  # Fails if another is writing.
    if not found:
        connection.execute("INSERT INTO server VALUES (?)", (secrets.token_hex(16),))
    connection.commit()
    connection.executescript(INDEXES)
    connection.execute("PRAGMA busy_timeout = 200")  # From now on, every room waits with us.


def _explain(error: sqlite3.Error, path: Path) -> str:
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"{path} is locked by another program. Close that, then start the server again."
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
        return (
            f"{path} is damaged ({error}). It is untouched. "
            "Put a backup in its place, or move it away to start afresh."
        )
    # A full disk also comes as a failure to open or to grow the files beside the database.
    if name == "SQLITE_FULL" or shutil.disk_usage(path.parent).free < 1_000_000:
        return advice_for_a_full_disk(path.parent)
    return (
        f"{path} cannot be opened ({error}). Check its permissions, and the disk's free space and "
        f"quota. Do not delete {FILE_NAME}-wal: it holds the latest moves."
    )
