"""`parlour bot`, and the manual's example bots as they are printed."""

import asyncio
import os
import re
import shlex
import shutil
import subprocess
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from parlour_client import Connection
from support.bots import HONEST, bot
from support.process import BIN

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "bots.md").read_text("utf-8") + (DOCS / "protocol.md").read_text("utf-8")


def example(name, folder):
    text = re.search(rf"`{re.escape(name)}`[^`]*```\w+\n(.*?)```", PAGE, re.DOTALL)[1]
    (folder / name).write_text(text)
    return folder / name


async def run(*words):
    process = await asyncio.create_subprocess_exec(*map(str, words), stdout=PIPE, stderr=PIPE)
    said = b"".join(await process.communicate()).decode()
    assert process.returncode == 0, said
    return said


def seat(url, game, program, *flags):
    words = BIN / "parlour", "bot", url, game, "--move-ms", 60_000, *flags, "--"
    return run(*words, *shlex.split(program))


async def test_two_programs_play_quick_matches_and_keep_their_names(url, tmp_path):
    ann, bob = bot(tmp_path, "ann"), bot(tmp_path, "bob")
    for game, flags in ("tictactoe", ()), ("ultimate", ("--tiebreak", "boards")):
        said = await asyncio.gather(
            *(seat(url, game, each, "--games", 2, *flags) for each in (ann, bob))
        )
        assert [len(re.findall(r"against \w+ bot\.", each)) for each in said] == [2, 2]


async def test_no_program_is_handed_the_password(serve, tmp_path, monkeypatch):
    url = (await serve(password="sesame")).url("127.0.0.1")
    monkeypatch.setenv("PARLOUR_PASSWORD", "sesame")
    telling = (
        f"import os\nprint(os.environ, file=open({str(tmp_path / 'told')!r}, 'a'), flush=True)"
    )
    ann, bob = (bot(tmp_path, name, telling + HONEST) for name in ("ann", "bob"))
    await asyncio.gather(*(seat(url, "tictactoe", each, "--games", 1) for each in (ann, bob)))
    await run(BIN / "parlour", "arena", "tictactoe", ann, bob, "--games", 2)
    told = (tmp_path / "told").read_text()
    assert told.count("'PATH'") >= 6 and "sesame" not in told


async def test_a_program_plays_a_room_again_and_again(url, wire, tmp_path):
    ann = await wire(url, "Ann")
    code = (await ann.ask("create", game="tictactoe"))["room"]
    playing = asyncio.create_task(
        seat(url, "tictactoe", bot(tmp_path, "bob"), "--room", code, "--games", 2)
    )
    await ann.my_turn()
    await ann.ask("resign"), await ann.ask("rematch")
    await ann.until(lambda state: state["status"] == "playing" and state["you"] in state["to_act"])
    await ann.ask("resign")
    assert (await playing).count("Won against Ann (resigned)") == 2


async def test_a_class_enters_its_bots_and_one_that_crashes_only_resigns(url, tmp_path):
    async with Connection(url, "Teacher") as teacher:
        await teacher.organise("tictactoe", "round_robin")
        await teacher.enter(1, ai="hard")
        programs = bot(tmp_path, "good"), bot(tmp_path, "bad", "input(); 1 / 0")
        bots = asyncio.gather(
            *(seat(url, "tictactoe", each, "--tournament", 1) for each in programs)
        )
        await teacher.wait_until(lambda: len(teacher.followed[1].players) == 3)
        await teacher.start(1)
        good, bad = await bots
        table = (await teacher.tournament(1)).players
    assert [(each.name, each.points) for each in table][1:] == [("good bot", 2), ("bad bot", 0)]
    assert "Hard AI is the champion" in good and bad.count("The program resigns") == 4


def test_the_pupils_bots_play_and_the_second_beats_easy(tmp_path):
    example("first.py", tmp_path), shutil.copy(DOCS / "examples/better.py", tmp_path)
    first, second = re.findall(r"^parlour arena ultimate .*", PAGE, re.MULTILINE)[:2]
    env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}

    def score(line, games):
        words = [*shlex.split(line), "--games", games, "--seed", "1", "--margin-ms", "30000"]
        done = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert "loses game" not in done.stderr, done.stderr
        return float(re.search(r"([\d.]+)%", done.stdout.splitlines()[1])[1])

    # How deep the better one gets depends on the machine, so here it meets only the first.
    assert score(first, "20") < 50 < score(second.replace("ai:4", "first.py"), "4")
    borrowing = re.search(r"## Borrowing the rules.*?```python\n(.*?)```", PAGE, re.DOTALL)[1]
    assert subprocess.check_output([sys.executable, "-c", borrowing], text=True).startswith("O ")


@pytest.mark.parametrize("name", ["robo.py", "bot.mjs"])
async def test_the_bots_that_connect_play_a_whole_game(url, wire, tmp_path, name):
    program = [sys.executable] if name == "robo.py" else ["node", "--experimental-websocket"]
    if not shutil.which(program[0]) or subprocess.call([*program, "--version"], stdout=PIPE):
        pytest.skip("needs Node 20.10 or later")
    ann = await wire(url, "Ann")
    await ann.ask("match", game="tictactoe")
    playing = asyncio.create_task(run(*program, example(name, tmp_path), url))
    while (state := await ann.my_turn())["status"] == "playing":
        await ann.ask("move", move={"cell": state["view"]["board"].index(".") + 1})
    assert ("I won" in await playing) == (state["winners"] == [1])


async def test_a_match_with_a_clock_meets_only_that_clock(url):
    async with Connection(url, "A") as a, Connection(url, "B") as b, Connection(url, "C") as c:
        rooms = [
            (await each.match("ultimate", clock=clock)).room
            for each, clock in ((a, 9), (b, 8), (c, 8))
        ]
        assert rooms[0] != rooms[1] == rooms[2] and c.state.clock == 8
