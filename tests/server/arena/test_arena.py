"""The real `parlour arena`, with real programs."""

import json
import math
import os
import random
import re
import signal
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import psutil
import pytest

from parlour_protocol import contest
from parlour_server.arena.contestants import BuiltIn
from parlour_server.arena.entries import Times
from parlour_server.arena.match import Match
from parlour_server.arena.record import recording
from parlour_server.arena.statistics import Scores, Sprt, elo
from parlour_server.games import GAMES
from parlour_system.folders import try_lock
from parlour_system.program import split_command
from support.bots import HONEST, arena, bot
from support.bots import arena_command as command
from support.process import BIN
from support.ultimate import after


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
    flags = "--games", 4, "--json", "--jobs", 2, "--move-ms", 20_000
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
    words = command(
        "tictactoe", bot(tmp_path, "stubborn", source), "ai:easy", "--move-ms=100000", "--jobs=1"
    )
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        pipe.read_text()
        bots = running_from(tmp_path)
        process.send_signal(ending)
        said = process.stdout.read()  # The reaper holds this pipe until it has finished.
    assert len(bots) == 2
    assert all(not each.is_running() or each.status() == "zombie" for each in bots)
    assert ("No game was finished" in said) == (ending != signal.SIGKILL)


def test_a_run_goes_on_from_its_record_and_keeps_other_games(tmp_path):
    record, players = tmp_path / "games.txt", ("tictactoe", "ai:easy", "ai:easy")
    arena(*players, "--games", 3, "--record", record)
    first = record.read_text()
    done = arena(*players, "--games", 10, "--record", record)
    assert "Going on from the 3 games" in done.stderr and record.read_text().startswith(first)
    assert sorted(map(int, re.findall(r'Round "(\d+)', record.read_text()))) == list(range(1, 11))
    assert arena(*players, "--games", 10, "--record", record).stdout.split("\n\n")[0] in done.stdout
    whole, other = record.read_text(), arena("tictactoe", "ai:easy", "ai:hard", "--record", record)
    assert "10 more are of bots that have changed" in other.stderr
    assert record.read_text().startswith(whole)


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


def scores(values):
    made = Scores()
    for value in values:
        made.add(value)
    return made


def test_the_arithmetic():
    wilsons = pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert scores([1] * 81 + [0] * 182).interval() == wilsons
    assert scores([1] * 10).interval() == pytest.approx((0.7225, 1), abs=1e-4)
    low, high = scores([1, 0.5, 0.5, 0] * 2500).interval()
    assert (high - low) / 2 == pytest.approx(1.96 * math.sqrt(0.125 / 10_000), rel=1e-3)
    assert (round(elo(0.75)), elo(0.5), elo(0)) == (191, 0, -math.inf)


@pytest.mark.parametrize("draws", [0, 0.5, 0.9])
def test_a_wrong_verdict_is_as_rare_as_the_manual_says(draws):
    """PARLOUR_MATCHES makes it larger, and -s shows the figures."""
    dice, matches = random.Random(0), int(os.environ.get("PARLOUR_MATCHES", 200))

    def games(difference):
        wins = 1 / (1 + 10 ** (-difference / 400)) - draws / 2
        while True:
            yield from dice.choices([1, 0.5, 0], [wins, draws, 1 - wins - draws], k=100)

    def sequential(difference):
        test, so_far, played = Sprt(-20, 20), Scores(), games(difference)
        while not test.verdict:
            so_far.add(next(played))
            test.look_at(so_far)
        return test.verdict

    fixed = Counter(scores(islice(games(0), 100)).verdict() for _ in range(matches))
    equal, better = (Counter(sequential(elo) for _ in range(matches)) for elo in (0, 20))
    wrong = [
        1 - fixed["level"] / matches,
        1 - equal["level"] / matches,
        1 - better["high"] / matches,
    ]
    print(f"{draws:.0%} draws: wrong in", *(f"{share:.1%}" for share in wrong))
    assert max(wrong) < 0.05 + 2 * math.sqrt(0.05 * 0.95 / matches)


def test_repeats_widen_an_interval_and_do_not_move_the_score():
    steady = scores([0] * 30)
    for repeat in range(70):
        steady.add(1, is_distinct=repeat < 2)
    low, high = steady.interval()
    assert (steady.mean, steady.verdict()) == (0.7, "high") and 0.5 < low < 0.55 and high > 0.8


def test_no_difference_is_found_between_equals():
    done = arena("tictactoe", "ai:easy", "ai:easy", "--sprt", "--seed", 1)
    assert "No difference was found between ai:easy and ai:easy #2" in done.stdout


def test_repeated_games_are_no_evidence(tmp_path):
    last = HONEST.replace("legal[0]", "legal[-1]")
    players = "First=" + bot(tmp_path, "first"), "ai:hard"
    flags = "--games", 12, "--json", "--move-ms", 30_000
    same = json.loads(arena("tictactoe", players[0], bot(tmp_path, "last", last), *flags).stdout)
    assert [(p["games"], p["distinct"], p["stronger"]) for p in same["pairs"]] == [(12, 2, None)]
    assert same["players"][0]["name"] == "First"
    unsorted = bot(tmp_path, "unsorted", HONEST.replace("sorted(", "list("))
    (pair,) = json.loads(arena("tictactoe", unsorted, unsorted, *flags).stdout)["pairs"]
    assert pair["distinct"] > 9, "the legal moves must be shuffled"


def test_bots_that_never_ran_are_not_scored(tmp_path):
    missing = [f"{sys.executable} {tmp_path}/{name}.py" for name in "ab"]
    done = arena("tictactoe", *missing, "--json", "--record", tmp_path / "games")
    assert done.returncode == 1 and "ever made a move" in done.stderr
    assert "b.py never made a move" in arena("tictactoe", "ai:easy", missing[1], "--games=2").stdout
    assert json.loads(done.stdout)["games"] == [] and not (tmp_path / "games").read_text()


def test_a_shortage_of_files_is_charged_to_no_bot(tmp_path):
    import resource

    words = command("tictactoe", *[bot(tmp_path, "a")] * 2, "--jobs=32", "--games=32", "--json")
    done = subprocess.run(
        [*words, "--move-ms=30000"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
    )
    assert [g["reason"] in ("won", "draw") for g in json.loads(done.stdout)["games"]] == [True] * 32


def test_a_game_during_which_the_machine_slept_is_played_again(tmp_path):
    source = """
import os, signal, sys, time
input()
if not os.path.exists(mark := sys.argv[0] + ".slept"):
    open(mark, "w").close()
    os.kill(os.getppid(), signal.SIGSTOP)
    time.sleep(3.5)
    os.kill(os.getppid(), signal.SIGCONT)
    input(), sys.stdin.read()
while True:
    print([input() for _ in range(int(input()))][0], flush=True)
    input()
"""
    flags = "--games=1", "--move-ms=2000", "--margin-ms=0"
    said = arena("tictactoe", bot(tmp_path, "sleeper", source), "ai:easy", *flags)
    assert "played again: 1" in said.stdout and "no answer" not in said.stderr


def test_a_bot_that_keeps_its_own_board_is_not_forfeited_by_an_opening(tmp_path):
    corner = bot(tmp_path, "corner", "input(); print('0 0', flush=True); input(); input(); input()")
    done = arena("tictactoe", corner, "ai:easy", "--opening", 2, "--seed", 1, "--move-ms", 30_000)
    assert (done.returncode, done.stdout) == (1, "") and "keep its own board" in done.stderr


def test_a_command_is_read_as_typed(tmp_path):
    (script := tmp_path / "Ann's bots" / "a b.py").parent.mkdir()
    (spaced := tmp_path / "my bot").touch(), script.touch()
    assert split_command(str(script)) == [sys.executable, str(script)]
    assert split_command(f"python3 {spaced} --fast") == ["python3", str(spaced), "--fast"]
    typed = r'"C:\Program Files\Java\java.exe" -jar C:\bots\it.jar'
    assert split_command(typed, is_windows=True) == [
        r"C:\Program Files\Java\java.exe",
        "-jar",
        r"C:\bots\it.jar",
    ]


def test_names_can_always_be_told_apart():
    done = arena("tictactoe", "Ann=ai:easy", "\u0410nn=ai:hard")
    assert done.returncode == 1 and "cannot be told apart" in done.stderr
    players = "ai:easy", "ai:easy #2=ai:hard", "AI:EASY", "test A=ai:easy"
    report = json.loads(arena("tictactoe", *players, "--games=1", "--json").stdout)
    assert [p["name"] for p in report["players"]] == [
        "ai:easy",
        "ai:easy #2",
        "AI:EASY #3",
        "test A",
    ]
    long = [f"{who} and a very long name that is shared=ai:easy" for who in ("Ann", "Bob")]
    assert arena("tictactoe", *long, "--games=1").stdout.count("\nAnn and") == 2


def test_a_record_is_of_one_match_in_either_order(tmp_path):
    flags, mine = (
        ("--games=6", "--json", "--record", tmp_path / "games"),
        bot(tmp_path, "mine", "import brain"),
    )
    bot(tmp_path, "brain")
    flags += ("--move-ms=30000",)
    arena("tictactoe", mine, "ai:easy", *flags, "--games=3")
    games = json.loads(arena("tictactoe", "ai:easy", mine, *flags).stdout)["games"]
    assert [game["players"][0] for game in games] == [mine, "ai:easy"] * 3
    assert "another --move-ms" in arena("tictactoe", mine, "ai:easy", *flags, "--move-ms=9").stderr
    lock = try_lock(tmp_path / ".games.lock")
    assert "Another arena" in arena("tictactoe", mine, "ai:easy", *flags).stderr
    lock.release()
    bot(tmp_path, "brain", "# Improved.")
    assert (
        "6 more are of bots that have changed" in arena("tictactoe", mine, "ai:easy", *flags).stderr
    )


def test_a_record_that_is_torn_anywhere_goes_on(tmp_path):
    arena("tictactoe", "É 1-0=ai:easy", "ai:easy", "--games=2", "--record", file := tmp_path / "g")
    whole = file.read_bytes()
    first = whole[: whole.rindex(b"\n[Game")]
    for end in range(len(first) - 1, len(whole) - 1):
        file.write_bytes(whole[:end] + b"\0" * (end > len(first) and end % 2))
        players = [BuiltIn(name, "easy", 1) for name in ("É 1-0", "ai:easy")]
        match = Match(GAMES["tictactoe"], GAMES["tictactoe"].options_type(), players, 2)
        with recording(file, match, Times(100, 1000, 100)):
            assert (len(match.played), file.read_bytes()) == (1, first)


def test_a_reader_that_has_had_enough_gets_no_traceback():
    words = command("tictactoe", "ai:easy", "ai:easy", "--games=2")
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_our_own_engine_is_a_contest_bot():
    pytest.importorskip("numba")
    engine = BIN / "parlour-engine"
    flags = "--games=2", "--move-ms=30000", "--tiebreak=boards", "--json"
    done = arena("ultimate", f"{engine} --move-ms 5", "ai:1", *flags)
    reasons = [game["reason"] for game in json.loads(done.stdout)["games"]]
    assert len(reasons) == 2 and set(reasons) <= {"won", "draw"}, "neither side may forfeit"
    muddled = subprocess.run([engine], input="4 4\n1\n9 9\n", capture_output=True, text=True)
    assert muddled.stderr.endswith("'9 9' is not a row and a column from 0 to 8.\n")
