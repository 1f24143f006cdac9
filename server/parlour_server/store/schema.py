"""The database's format, and opening a file of it."""

import secrets
import sqlite3
from pathlib import Path

FORMAT = 1

TABLES = """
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

-- Only the steps since each room's checkpoint, so this table stays small.
CREATE TABLE steps (room INTEGER NOT NULL, step BLOB NOT NULL);
CREATE INDEX steps_of_room ON steps (room);
"""


def connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    if database.execute("PRAGMA user_version").fetchone()[0] == 0:
        database.executescript(f"BEGIN; {TABLES} PRAGMA user_version = {FORMAT};")
        database.execute("INSERT INTO server VALUES (?)", (secrets.token_hex(16),))
        database.commit()
    return database
