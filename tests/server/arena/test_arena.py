"""The real `parlour arena`, with real programs."""

import json
import math
import os
import re
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from parlour_protocol import contest
from parlour_server.arena.statistics import elo, interval, sprt
from support.bots import bot
from support.process import BIN
from support.ultimate import after


def command(*words):
    return [BIN / "parlour", "arena", *map(str, words)]


def arena(*words):
    done = subprocess.run(command(*words), capture_output=True, text=True)
    assert "Traceback" not in done.stderr.replace("    Traceback", ""), done.stderr
    return done


def running_from(folder):
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if any(Path(word).parent == folder for word in process.info["cmdline"] or ())
    ]


def test_rows_and_columns():
    assert contest.to_grid({"board": 3, "cell": 5}) == "1 7"
    assert contest.from_grid("ultimate", " 1\t7 good luck\r") == {"board": 3, "cell": 5}
    assert contest.from_grid("tictactoe", "2 0") == {"cell": 7}
    assert not any(contest.from_grid("tictactoe", line) for line in ("1 7", "1 10", "-1 0", "1"))


def test_all_against_all_by_the_contest_rule(tmp_path):
    players = [bot(tmp_path, "a b"), "ai:1", "ai:normal"]
    flags = "--games", 4, "--tiebreak", "boards", "--json", "--jobs", 2, "--move-ms", 20_000
    report = json.loads(arena("ultimate", *players, *flags).stdout)
    assert [each["name"] for each in report["players"]] == players and len(report["games"]) == 12
    for each in report["players"]:
        assert each["score"] == (each["wins"] + each["draws"] / 2) / 8
        assert sum(game["players"][0] == each["name"] for game in report["games"]) == 4
    for game in report["games"]:
        end = after(" ".join("{board}{cell}".format(**move) for move in game["moves"]))
        x, o = map(end.big.count, "XO")
        seat = end.outcome.winners[0] if end.outcome.winners else None if x == o else int(o > x)
        assert game["winner"] == (None if seat is None else game["players"][seat])
    assert not running_from(tmp_path)


@pytest.mark.parametrize(
    ("source", "reason", "words"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        (
            "import os; os.close(1); input(); input(); input(); exec('while 1: pass')",
            "crash",
            "closed",
        ),
        (
            "while True: print('0 0', flush=True); [input(), [input() for _ in "
            "range(int(input()))]]",
            "illegal_move",
            "played 0 0",
        ),
        ("print('\\x1b[2Jhello', flush=True); input()", "nonsense", "[2Jhello"),
        ("while True: print('x' * 999, end='')", "flood", "standard output"),
        ("import sys\nwhile True: sys.stderr.write('x' * 99999)", "flood", "standard error"),
    ],
)
def test_a_bot_that_misbehaves_loses_that_game_and_the_match_goes_on(
    tmp_path, source, reason, words
):
    flags = "--games", 2, "--json", "--move-ms", 30_000
    done = arena("tictactoe", bot(tmp_path, "bad", source), "ai:hard", *flags)
    games = json.loads(done.stdout)["games"]
    assert [(game["winner"], game["reason"]) for game in games] == [("ai:hard", reason)] * 2
    assert words in done.stderr and "Position: " in done.stderr and "\x1b" not in done.stderr
    assert done.returncode == 0 and not running_from(tmp_path)


def test_silence_loses_on_time(tmp_path):
    flags = "--games", 1, "--first-ms", 1, "--move-ms", 1, "--margin-ms", 2
    done = arena("tictactoe", bot(tmp_path, "slow", "while True: pass"), "ai:easy", *flags)
    assert "no answer" in done.stderr and "in 21 ms" in done.stderr


@pytest.mark.parametrize(
    ("contestant", "words"),
    [
        ("no-such-program --flag", "Cannot start no-such-program"),
        ("'open", "no closing quotation"),
        ("", "empty"),
        ("ai:9", "The levels are"),
    ],
)
def test_what_cannot_start_is_refused_before_any_game(contestant, words):
    done = arena("tictactoe", "ai:easy", contestant)
    assert (done.returncode, done.stdout) == (1, "") and words in done.stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_is_left_however_the_arena_ends(tmp_path, ending):
    source = """
import os, socket, sys
input()
if os.fork() == 0:
    os.setsid()
    open(sys.argv[0] + ".pipe", "w").close()
while True: pass
"""
    os.mkfifo(pipe := tmp_path / "stubborn.py.pipe")
    words = command("tictactoe", bot(tmp_path, "stubborn", source), "ai:easy", "--move-ms", 100_000)
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        pipe.read_text()
        assert len(bots := running_from(tmp_path)) == 2
        process.send_signal(ending)
        said = process.stdout.read()  # The sweeper holds this pipe until it has finished.
    assert all(not each.is_running() or each.status() == "zombie" for each in bots)
    assert ("No game was finished" in said) == (ending != signal.SIGKILL)


def test_a_run_goes_on_from_its_record_and_refuses_another_matchs(tmp_path):
    record, players = tmp_path / "games.txt", ("tictactoe", "ai:easy", "ai:easy")
    arena(*players, "--games", 3, "--record", record)
    first = record.read_text()
    done = arena(*players, "--games", 10, "--record", record)
    assert "Going on from the 3 games" in done.stderr and record.read_text().startswith(first)
    assert re.findall(r'Round "(\d+)', record.read_text()) == [str(n) for n in range(1, 11)]
    assert arena(*players, "--games", 10, "--record", record).stdout.split("\n\n")[0] in done.stdout
    whole, refused = (
        record.read_text(),
        arena("tictactoe", "ai:easy", "ai:hard", "--record", record),
    )
    assert "not a finished game of these" in refused.stderr and record.read_text() == whole


def test_a_resumed_run_keeps_its_openings(tmp_path):
    match = "tictactoe", "ai:easy", "ai:easy", "--record", tmp_path / "games.txt", "--json"
    arena(*match, "--opening", 4, "--games", 1)
    first, second = json.loads(arena(*match, "--opening", 4, "--games", 2).stdout)["games"]
    assert first["moves"][:4] == second["moves"][:4]
    assert "another --opening" in arena(*match).stderr


def test_sprt_stops_as_soon_as_it_is_known():
    said = arena("tictactoe", "ai:easy", "ai:hard", "--sprt", "--seed", 1).stdout
    assert "ai:easy is weaker than ai:hard" in said
    assert sum(map(int, re.search(r"ai:easy +(\d+) +(\d+) +(\d+)", said).groups())) < 60


def test_the_arithmetic():
    assert interval([1] * 81 + [0] * 182) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Wilson's.
    assert interval([1] * 10) == pytest.approx((0.7225, 1), abs=1e-4)
    low, high = interval([1, 0.5, 0.5, 0] * 2500)
    assert (high - low) / 2 == pytest.approx(1.96 * math.sqrt(0.125 / 10_000), rel=1e-3)
    assert (round(elo(0.75)), elo(0.5), elo(0)) == (191, 0, -math.inf)
    assert [sprt([1, 1, 0] * n, 0, 50) for n in (5, 50)] == [None, True]
    assert sprt([0.5] * 100, 0, 50) is False


def test_our_own_engine_is_a_contest_bot():
    pytest.importorskip("numba")
    engine = BIN / "parlour-engine"
    assert subprocess.run([engine, "--prepare"]).returncode == 0
    flags = "--games=2", "--move-ms=30000", "--tiebreak=boards", "--json"
    done = arena("ultimate", f"{engine} --move-ms 5", "ai:1", *flags)
    reasons = [game["reason"] for game in json.loads(done.stdout)["games"]]
    assert len(reasons) == 2 and set(reasons) <= {"won", "draw"}, "neither side may forfeit"
    muddled = subprocess.run([engine], input="4 4\n1\n9 9\n", capture_output=True, text=True)
    assert muddled.stderr.endswith("'9 9' is not a row and a column from 0 to 8.\n")
