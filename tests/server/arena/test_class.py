"""A folder of bots in the real arena: languages, caps, a ladder, and seeing why one lost."""

import csv
import json
import random
import re
import shlex
import shutil
import signal
import subprocess
from itertools import combinations

import pytest

from parlour_server.arena.ratings import fit
from parlour_server.arena.statistics import Scores
from support.bots import HONEST, arena, bot

PATIENT = "--move-ms=30000", "--games=2"
C = r"""
#include <stdio.h>
int main(void) {
  int row, column, count;
  while (scanf("%d %d %d", &row, &column, &count) == 3) {
    while (count--) scanf("%d %d", &row, &column);
    printf("%d %d\n", row, column);
    fflush(stdout);
  }
}
"""
JAVA = """
public class Player {
  public static void main(String[] arguments) {
    var in = new java.util.Scanner(System.in);
    while (true) {
      String move = in.nextLine();
      for (int count = Integer.parseInt(in.nextLine()); count > 0; count--) move = in.nextLine();
      System.out.println(move);
    }
  }
}
"""
RUST = """
fn line() -> String { std::io::stdin().lines().next().unwrap().unwrap() }
fn main() {
    loop {
        line();
        let count: usize = line().parse().unwrap();
        println!("{}", (0..count).map(|_| line()).collect::<Vec<_>>()[0]);
    }
}
"""
JAVASCRIPT = """
while (true) {
  readline();
  console.log(Array.from({ length: Number(readline()) }, () => readline())[0]);
}
"""
SHELL = """#!/bin/sh
while read last; do read n; while [ $n -gt 0 ]; do read m; n=$((n-1)); done; echo "$m"; done
"""


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "class 9b").mkdir()
    return made


def reasons_of(done, name):
    return {game["reason"] for game in json.loads(done.stdout)["games"] if name in game["players"]}


@pytest.mark.parametrize(
    ("suffix", "needs", "source"),
    [
        (".c", "cc", C),
        (".cpp", "c++", C),
        (".java", "javac", JAVA),
        (".rs", "rustc", RUST),
        (".js", "node", JAVASCRIPT),
        (".PY", "sh", HONEST),
        ("", "sh", SHELL),
    ],
    ids=lambda value: value[:5],
)
def test_a_file_plays_as_it_was_handed_in(folder, suffix, needs, source):
    if not shutil.which(needs):
        pytest.skip(f"There is no {needs}.")
    as_windows_saves = {"encoding": "utf-8-sig", "newline": "\r\n"} if suffix else {}
    (file := folder / f"-Zoë O'Neil{suffix}").write_text(source, **as_windows_saves)
    file.chmod(0o644 if suffix else 0o755)
    (folder / ".DS_Store").touch()
    done = arena("tictactoe", folder, "ai:easy", *PATIENT, "--json")
    assert reasons_of(done, "-Zoë O'Neil") in ({"won"}, {"draw"}, {"won", "draw"}), done.stderr


def test_a_bad_file_loses_its_games_and_stops_nobody(folder):
    bot(folder, "ann", "import random\n" + HONEST + "\n")
    bot(folder, "random", "raise SystemExit('I hide the library')")
    (folder / "ann.c").write_text("int main( {")
    done = arena("tictactoe", folder, "--games=1", "--move-ms=30000", "--json")
    assert "ann.c loses its games." in done.stderr and done.returncode == 0
    scores = {each["name"]: each["score"] for each in json.loads(done.stdout)["players"]}
    assert scores == {"ann.c": 0, "ann.py": 1, "random": 0.5}


def test_a_bot_that_never_moves_is_named_once(folder):
    (folder / "notes.txt").touch()
    done = arena("tictactoe", folder, "ai:easy", "ai:normal", "--games=1")
    assert done.stdout.count("notes never made a move") == 1


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ("all = []\nwhile True: all.append(bytearray(10**7))", "MemoryError"),
        ("with open('log', 'wb') as log:\n  while True: log.write(bytes(10**6))", "File too large"),
        (
            "import os, time\nfor _ in range(40): os.fork() or time.sleep(99)\ntime.sleep(99)",
            "more than 32 processes",
        ),
        (
            "import os, time\nos.fork()\nhalf = b'x' * 80_000_000\ntime.sleep(99)",
            "more than 128 MB",
        ),
    ],
)
def test_an_honest_bug_is_stopped(folder, bug, words):
    bot(folder, "buggy", f"input()\n{bug}")
    done = arena("tictactoe", folder, "ai:easy", *PATIENT, "--memory-mb=128", "--json")
    assert words in done.stderr and reasons_of(done, "buggy") == {"crash"}
    assert [each.name for each in folder.iterdir()] == ["buggy.py"]


def test_each_has_a_home_of_its_own_and_none_of_the_teachers_variables(folder, monkeypatch):
    monkeypatch.setenv("SECRET", "1")
    tells = "import os, sys\nsys.exit(f'{os.getcwd()}|{os.environ[\"HOME\"]}|{list(os.environ)}')"
    typed = bot(folder, "nosy", tells)
    handed_in, in_full = (
        re.search(r"^ +(/.*)\|(.*)\|(.*)", done.stderr, re.MULTILINE).groups()
        for each in (folder, typed)
        for done in [arena("tictactoe", each, "ai:easy", *PATIENT, cwd=folder)]
    )
    assert handed_in[0] == handed_in[1] != in_full[1] and in_full[0] == str(folder)
    assert "SECRET" not in handed_in[2] + in_full[2] and not (folder / handed_in[1]).exists()


def test_a_fault_is_shown_whole_and_can_be_had_again(folder):
    bot(
        folder,
        "ann",
        HONEST.replace("    taken |=", "    assert len(taken) < 3, 'why' * 300\n    taken |="),
    )
    said = arena("tictactoe", folder, "ai:hard", *PATIENT).stderr
    assert "why" * 300 in said and said.count("loses game") == 1
    again = subprocess.run(re.search("again: (.*)", said)[1], shell=True, capture_output=True)
    assert b"why" * 300 in again.stderr and again.stdout.count(b"\n") == 2


def test_a_ladder_plays_only_what_is_new(folder):
    def ladder():
        before = record.read_text() if record.exists() else ""
        done = arena("tictactoe", folder, "ai:hard", *PATIENT, "--record", record, "--csv", table)
        assert record.read_text().startswith(before) and done.returncode == 0
        new = re.findall(r'X "(.*)"]\n\[O "(.*)"', record.read_text().removeprefix(before))
        return list(map(set, new))

    record, table = folder / "games.txt", folder / "table.csv"
    bot(folder, "ann"), bot(folder, "=bob")
    assert len(ladder()) == 6 and ladder() == []
    bot(folder, "ann", HONEST + "# Better.")
    assert ["ann" in players for players in ladder()] == [True] * 4
    bot(folder, "cy")
    assert ["cy" in players for players in ladder()] == [True] * 6
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert rows[0]["name"] == "ai:hard" and "'=bob" in [row["name"] for row in rows]
    assert {int(row["wins"]) + int(row["draws"]) + int(row["losses"]) for row in rows} == {6}


def test_ratings_and_their_intervals_find_the_truth():
    dice, truth, inside = random.Random(1), [-300, -100, 0, 100, 300], []
    for _ in range(100):
        results = {}
        for first, second in combinations(range(5), 2):
            chance = 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400))
            results[first, second] = scores = Scores()
            for _ in range(40):
                scores.add(dice.random() < chance)
        ratings = fit(5, results)
        inside += [each.low < elo < each.high for each, elo in zip(ratings, truth, strict=True)]
    assert 0.92 < sum(inside) / len(inside) < 0.98


@pytest.mark.parametrize("name", ["my bot.py", "bot.js"])
def test_a_starter_plays_by_the_command_that_is_printed(folder, name):
    if name.endswith(".js") and not shutil.which("node"):
        pytest.skip("There is no node.")
    printed = shlex.split(arena("--starter", name, cwd=folder).stdout.partition("parlour arena")[2])
    done = arena(*printed, *PATIENT, "--json", cwd=folder)
    assert reasons_of(done, name) <= {"won", "draw"} and (folder / "report.html").exists()
    assert "File exists" in arena("--starter", name, cwd=folder).stderr
    assert "is no .html" in arena("ultimate", "--html", name, "ai:1", "ai:2", cwd=folder).stderr


def test_one_game_is_played_in_view_against_a_person(folder):
    cells = "".join(f"{row}, {column}\n" for row in range(3) for column in range(3))
    said = arena(
        "tictactoe", "me", bot(folder, "a"), "--move-ms=30000", input=f"11\n{cells}"
    ).stdout
    assert "Type two of the numbers" in said and "cannot be played now" in said
    assert "0  X O +" in said and "  > thinking" in said and said.endswith("me won.\n")


@pytest.mark.parametrize("key", ["Ctrl-C", "Ctrl-D"])
@pytest.mark.parametrize(("first", "prompt"), [("me", "Your move"), ("ai:easy", "Enter for")])
async def test_a_game_in_view_is_stopped_quietly(terminal, first, prompt, key):
    watcher = await terminal("arena", "tictactoe", first, "ai:hard", "--watch")
    await watcher.sees(prompt)
    if key == "Ctrl-C":
        watcher.process.send_signal(signal.SIGINT)
    else:
        watcher.type("\x04")
    assert await watcher.ended() == 130 and b"Traceback" not in watcher.raw
