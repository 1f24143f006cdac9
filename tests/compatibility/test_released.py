"""The released programs, taken from git's history, against those of the working tree."""

import asyncio
import os
import re
import subprocess
import sys
import tarfile
from asyncio.subprocess import PIPE
from io import BytesIO
from pathlib import Path

import pytest

from parlour_protocol.system.folders import read_host_key
from support.plain import in_order, plain
from support.ultimate import SENT_TO_DRAWN

RELEASED = "40e2e38"
ROOT = Path(__file__).parents[2]

# What to type in a lobby, and what must be said back.
GAMES = [
    ("play tictactoe --as both\n1\n4\n2\n5\nhint\n3\nreview\nn", "X wins", "threw it away"),
    ("play tictactoe --level easy\n5\nresign\nn", "O took", "Easy AI wins"),
    ("play ultimate --as both\n" + SENT_TO_DRAWN.replace(" ", "\n") + "\nresign\nn", "is drawn"),
    ("play guess --high 1\n1\nn", "You win in 1 try"),
    ("play craps --seed 123\n" + "y\no\n" * 8 + "n", "$220.00"),
    ("play craps --rules casino --seed 1\nfield 5\npass 5\no\nn", "on field", "Games won"),
    ("play blackjack\n\nn", "1,000 chips"),
    ("play blackjack --rules casino\n2000\nn", "2,000 chips"),
    ("history\nreplay 1\nstandings guess", "Number guessing", "X took the top left", "1. Ann"),
]

# Follows the hints through every game, with only the released names.
BOT = """
import asyncio, sys
from parlour_client import CannotConnect, Connection, LinkLost, Refusal, State

async def play():
    async with Connection(sys.argv[1], "Bot") as bot:
        for game in ("tictactoe", "ultimate", "guess", "craps", "blackjack"):
            await bot.create(game, seats=["me", "ai:easy"])
            for _ in range(81 if game == "ultimate" else 20):
                if (state := await bot.my_turn()).status == "playing":
                    assert (await bot.move((await bot.hint()).move)).applied
            print(game, state.status, await bot.leave() is not None)

asyncio.run(play())
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A folder with the released source."""
    try:
        archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT, stderr=PIPE)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"the released commit, {RELEASED}, is not in this copy's git history")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def using(folder):
    parts = (str(folder / part) for part in ("protocol", "server", "client"))
    return os.environ | {"PYTHONPATH": os.pathsep.join(parts)}


async def python(folder, *arguments):
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, stdout=PIPE, env=using(folder)
    )
    said, _ = await process.communicate()
    assert process.returncode == 0
    return said.decode()


async def play_every_game(url, **how):
    said = await plain(f"join {url} --name Ann", "\n".join(game[0] for game in GAMES), **how)
    in_order(said, *(part for game in GAMES for part in game[1:]))


async def test_it_really_is_the_released_code_that_runs(released):
    said = await python(released, "-c", "import parlour_client as c; print(c.__file__)")
    assert said.startswith(str(released))


async def test_the_released_client_plays_every_game_here(released, url):
    await play_every_game(url, env=using(released))


async def test_the_released_documented_bot_plays_here(released, url, wire):
    text = re.search(r"```python\n(.*?)```", (released / "docs/bots.md").read_text(), re.DOTALL)[1]
    ann = await wire(url, "Ann")
    await ann.ask("match", game="tictactoe")
    bot = asyncio.create_task(python(released, "-c", text, url))
    while (state := await ann.my_turn())["status"] == "playing":
        await ann.ask("move", move={"cell": state["view"]["board"].index(".") + 1})
    assert ("I won" in await bot) == (state["winners"] == [1])


@pytest.mark.parametrize("library", ["released", "present"])
async def test_a_bot_written_for_the_release_plays_every_game_here(released, serve, library):
    url = (await serve(think_ms=4)).url("127.0.0.1")
    said = await python(released if library == "released" else ROOT, "-c", BOT, url)
    in_order(said, "tictactoe over", "ultimate over", "guess over", "craps playing True", "True")


async def test_the_names_that_bot_writers_will_have_found_are_all_still_there(released):
    listing = """
import ast, importlib, inspect, pkgutil
kept = [f"parlour_protocol.{m}" for m in ("requests", "replies", "events", "codec", "refusal")]
for package in ("parlour_protocol.games", "parlour_server.games", "parlour_server.ai"):
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, package + ".")
    kept += [package, *(module.name for module in found)]
for path in kept:
    try:
        module = importlib.import_module(path)
    except ImportError:  # The engine, where there is no numba.
        continue
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    assigned = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for name, value in vars(module).items():
        is_own = name in assigned or str(getattr(value, "__module__", "")).startswith(path)
        if is_own and not name.startswith("_"):
            fields = getattr(value, "__struct_fields__", ())
            print(f"{path}.{name}", *(f"{path}.{name}.{field}" for field in fields))
"""
    then, now = [set((await python(code, "-c", listing)).split()) for code in (released, ROOT)]
    assert "parlour_server.games.GAMES" in then and then - now == set()


async def test_the_released_client_is_told_why_it_is_kicked_and_stays_out(
    released, url, wire, tmp_path
):
    script = """
import asyncio, sys
from parlour_client import CannotConnect, Connection

async def stay():
    async with Connection(sys.argv[1], "Bot") as bot:
        try:
            await bot.wait_until(lambda: False)
        except CannotConnect as error:
            print(error)

asyncio.run(stay())
"""
    host = await wire(url, "Host", host_key=read_host_key(tmp_path / "data"))
    await host.ask("list")
    bot = asyncio.create_task(python(released, "-c", script, url))
    await host.next(lambda message: "Bot" in message.get("names", ()))
    await host.ask("moderate", action="kick", name="Bot")
    assert "sent you out" in await bot
