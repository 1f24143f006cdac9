"""The manual's worked examples, added as printed to a copy of the source."""

import asyncio
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.plain import in_order, plain

ROOT = Path(__file__).parents[2]
PARTS = ("protocol", "server", "client")


@pytest.fixture
def env(tmp_path):
    """In which the copy is run."""
    for part in PARTS:
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copytree(ROOT / "docs/examples/nim", tmp_path, dirs_exist_ok=True)
    listing = r"^`((?:protocol|server|client)/\S+)`.*?```\w+\n(.*?)```"
    files = re.findall(listing, (ROOT / "docs/extending.md").read_text("utf-8"), re.S | re.M)
    assert len(files) == 5
    for path, code in files:
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write(code)
    names = tmp_path / "protocol/parlour_protocol/games/__init__.py"
    names.write_text(names.read_text().replace('"blackjack"', '"blackjack", "nim"'))
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(tmp_path / part) for part in PARTS)}


async def test_nim_plays_on_the_screen_in_plain_mode_and_in_the_simulation(tmp_path, env, terminal):
    said = await plain("play nim --sticks 5 --level hard --pace 0 --name Ann", "2\nreview\n", env)
    in_order(said, "you are First", "Hard AI took 3", "Hard AI wins", "Better was take 1")
    ann = await terminal("play", "nim", "--sticks", 4, "--as", "second", "--level", "hard", env=env)
    await ann.sees("Your turn: you are Second", "█ █ █", "1-3 take")
    await ann.press("3", "You win!")
    code = "import pathlib, sys, simulation.world as w, parlour_client.screens.lobby.crowd\n"
    code += "runs = (w.simulate(pathlib.Path(f'{sys.argv[1]}{n}'), n, 1500) for n in range(20))\n"
    code += "assert any(run.seen['move of nim'] for run in runs)"
    command = sys.executable, "-c", code, tmp_path / "db"
    simulation = await asyncio.create_subprocess_exec(*command, cwd=ROOT / "tests", env=env)
    assert await simulation.wait() == 0


async def test_nim_and_the_new_screen_work_on_a_phone(env, server_process, phone):
    ann = await phone((await server_process(env=env)).url, "Ann")
    await ann.tap("Nim", "Play", "Hint")
    await ann.sees("Hint: take 1")
    await ann.look("nim")
    await ann.tap("Take 1")
    await ann.sees("You took 1")
    show = """async () => document.body.append(new (await import("/screens/lobby/crowd.js")).Crowd(
        document.querySelector("parlour-room").link))"""
    await ann.page.evaluate(show)
    await ann.sees("1 here")
