"""From each earlier format: in one transaction, with a copy of the file from before."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from parlour_server.core.storage.opening import open_database
from parlour_server.core.storage.schema import FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"

CHANGED = {"players", "tonight", "sqlite_sequence"}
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


@pytest.mark.parametrize("found", [1, 2])
def test_a_kill_at_any_point_leaves_the_old_format_or_the_new(tmp_path, found):
    fixture = FIXTURES / f"format-{found}" / "parlour.db"
    _, old = contents(fixture, tmp_path)
    formats = []
    for statement in count(1, 4):
        (folder := tmp_path / str(statement)).mkdir()
        path = Path(shutil.copy(fixture, folder))
        command = sys.executable, "-c", KILLED_AT_A_STATEMENT, path, str(statement)
        if (status := subprocess.run(command).returncode) == 0:
            break
        assert status == -signal.SIGKILL
        format, rows = contents(path, tmp_path)
        assert (format, rows) == (found, old) or (format == FORMAT and "to_fill" in rows)
        formats.append(format)
        open_database(path).close()
        format, rows = contents(path, tmp_path)
        assert format == FORMAT
        assert all(rows[table] == old[table] for table in old.keys() - CHANGED)
        assert [row[:3] for row in rows["players"]] == [row[:3] for row in old["players"]]
        assert {row[1:3] for row in rows["devices"]} == {(p[0], p[3]) for p in old["players"]}
        copy = folder / f"parlour.format-{found}.db"
        assert contents(copy, tmp_path) == (found, old) and copy.stat().st_mode & 0o777 == 0o600
    assert formats.count(found) > 3 and formats[-1] == FORMAT


def test_games_from_before_an_upgrade_count_once_in_any_period(tmp_path, build_house):
    shutil.copy(FIXTURES / "format-2" / "parlour.db", tmp_path / "house.db")
    house = build_house()
    for _ in range(2):
        zoe = house.guest("Zoe")
        for game in "tictactoe", "ultimate":
            all_time, period = (
                {row["name"]: (row["wins"], row["losses"], row["draws"]) for row in page["players"]}
                for page in (
                    zoe.ask("standings", game=game, **since) for since in ({}, {"since": 0})
                )
            )
            assert period == all_time
        assert (table := zoe.ask("standings"))["players"] and table["champions"]
        house.crash()
