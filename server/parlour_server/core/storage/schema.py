"""The database's tables, format by format."""

FILE_NAME = "parlour.db"
FORMAT = 3
APPLICATION_ID = int.from_bytes(b"Prlr")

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

FORMAT_3 = """
-- One row, which ties the write-ahead log to this file. See wal.py.
CREATE TABLE log_mark (mark BLOB NOT NULL);
INSERT INTO log_mark VALUES (x'');
-- Those who gave a host's code. `seal` stops matching when the host's key changes.
CREATE TABLE hosts (player INTEGER PRIMARY KEY, until REAL NOT NULL, seal BLOB NOT NULL);
-- Which browsers each name has come from, by a hash of the browser's mark.
CREATE TABLE browsers (browser BLOB, player INTEGER, PRIMARY KEY (browser, player)) WITHOUT ROWID;
-- A game's review under the key '', and under other keys what its retries were found to lose.
CREATE TABLE reviews (result INTEGER, key TEXT, value BLOB NOT NULL, PRIMARY KEY (result, key));

ALTER TABLE players ADD COLUMN is_free INTEGER NOT NULL DEFAULT 0;  -- For whoever asks for it next.
ALTER TABLE players ADD COLUMN pin BLOB;  -- A salt and a hash. Empty once one has been offered.
ALTER TABLE players ADD COLUMN merged_into INTEGER;
CREATE TABLE devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    token_hash BLOB NOT NULL,
    cookie_hash BLOB,
    label TEXT NOT NULL DEFAULT 'An earlier device',
    seen REAL
);
CREATE INDEX devices_by_player ON devices (player);
CREATE INDEX devices_by_cookie ON devices (cookie_hash) WHERE cookie_hash IS NOT NULL;
INSERT INTO devices (player, token_hash)
    SELECT id, token_hash FROM players WHERE token_hash IS NOT NULL;
UPDATE players SET is_free = token_hash IS NULL, token_hash = NULL;  -- No longer used.
-- Stored games keep these names, and are read with the present ones.
CREATE TABLE former_names (name_key TEXT, player INTEGER, name TEXT, PRIMARY KEY (name, player));

-- What each result counts as, for each of its players. See results/model/scores.py.
CREATE TABLE scores (
    ended REAL,
    result INTEGER,
    player INTEGER,
    game TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    halves INTEGER NOT NULL,
    with_people INTEGER NOT NULL,
    rival INTEGER,
    is_rated INTEGER NOT NULL,
    multiple REAL,
    PRIMARY KEY (ended, result, player)
) WITHOUT ROWID;
DROP TABLE tonight;
-- `name` is an AI's, if there is no player.
CREATE TABLE titles (
    tournament INTEGER,
    player INTEGER,
    name TEXT,
    game TEXT NOT NULL,
    format TEXT NOT NULL,
    ended REAL NOT NULL,
    with_people INTEGER NOT NULL
);
CREATE TABLE seasons (id INTEGER PRIMARY KEY, name TEXT NOT NULL, began REAL NOT NULL, ended REAL);
-- Only those for slow games.
CREATE TABLE challenges (id INTEGER PRIMARY KEY, challenge BLOB NOT NULL);
-- What each player has studied, and how it went. See study/store/learning.py.
CREATE TABLE learning (
    player INTEGER,
    kind TEXT,
    key TEXT,
    value REAL NOT NULL,
    count INTEGER NOT NULL,
    date REAL NOT NULL,
    PRIMARY KEY (player, kind, key)
) WITHOUT ROWID;
CREATE INDEX daily_solvers ON learning (key) WHERE kind = 'daily';
-- Tables that are still to be filled from what an earlier format stored.
CREATE TABLE to_fill (name TEXT PRIMARY KEY);
INSERT INTO to_fill VALUES ('scores'), ('titles');
"""
# What each format adds to the one before it.
MIGRATIONS = (FORMAT_1, FORMAT_2, FORMAT_3)

# These only speed up a search, and are made for a file that lacks them. They are not of the format.
INDEXES = """
CREATE INDEX IF NOT EXISTS ranking ON standings (game, figure DESC, wins DESC, losses, player);
CREATE TABLE IF NOT EXISTS name_looks (player INTEGER, look TEXT, PRIMARY KEY (player, look))
    WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS names_by_look ON name_looks (look);
"""
