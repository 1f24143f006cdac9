"""From format 1: in one transaction, with a copy of the file from before."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

from parlour_server.core.storage.opening import open_database
from parlour_server.core.storage.schema import FORMAT
from support.tournaments import first_wins, play_on

OLD = Path(__file__).parents[1] / "fixtures" / "format-1" / "parlour.db"

KILLED_AT_A_STATEMENT = """
import itertools, os, pathlib, signal, sqlite3, sys
from parlour_server.core.storage.opening import open_database

connect, statements = sqlite3.connect, itertools.count(1)

def trace(sql):
    if not sql.startswith(("SELECT", "PRAGMA", "--")) or "user_version =" in sql:
        if next(statements) == int(sys.argv[2]):
            os.kill(os.getpid(), signal.SIGKILL)

def traced(*given, **how):
    connection = connect(*given, **how)
    connection.set_trace_callback(trace)
    return connection

sqlite3.connect = traced
open_database(pathlib.Path(sys.argv[1])).close()
"""


def contents(path, tmp_path):
    """The format, and the rows of each table. Read from a copy, so that nothing is recovered."""
    folder = shutil.copytree(path.parent, tmp_path / "reading", dirs_exist_ok=True)
    with closing(sqlite3.connect(folder / path.name)) as file:
        tables = [
            name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        rows = {name: sorted(file.execute(f"SELECT * FROM {name}")) for name in tables}
        format = file.execute("PRAGMA user_version").fetchone()[0]
    shutil.rmtree(folder)
    return format, rows


def test_a_kill_at_any_point_leaves_the_old_format_or_the_new(tmp_path):
    _, old = contents(OLD, tmp_path)
    formats = []
    for statement in count(1, 2):
        (folder := tmp_path / str(statement)).mkdir()
        path = Path(shutil.copy(OLD, folder))
        command = sys.executable, "-c", KILLED_AT_A_STATEMENT, path, str(statement)
        if (status := subprocess.run(command).returncode) == 0:
            break
        assert status == -signal.SIGKILL
        format, rows = contents(path, tmp_path)
        assert (format, rows) == (1, old) or (format == FORMAT and "bans" in rows)
        formats.append(format)

        open_database(path).close()
        format, rows = contents(path, tmp_path)
        assert format == FORMAT and all(rows[table] == old[table] for table in old)
        assert contents(folder / "parlour.format-1.db", tmp_path) == (1, old)
        assert (folder / "parlour.format-1.db").stat().st_mode & 0o777 == 0o600
    assert formats.count(1) > 5 and formats[-1] == FORMAT


def test_games_from_before_an_upgrade_count_tonight(house):
    ann, bob = house.pair()
    play_on({"Ann": ann, "Bob": bob}, first_wins)
    before = ann.ask("tonight")["players"]
    house.database.write("DELETE FROM tonight")
    house.database.commit()
    for _ in range(2):
        house.crash()
        assert house.guest("Ann").ask("tonight")["players"] == before != []
