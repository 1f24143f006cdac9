"""Ultimate on a machine where numba is missing or broken."""

import os
import random
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import dependencies
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate.simple import SimpleEngine
from support.ultimate import GAME, after, legal_moves


@pytest.mark.parametrize("side", [0, 1])
def test_the_simple_engine_beats_random_play(side):
    dice, position = random.Random(side), after("")
    while not position.outcome:
        move = dice.choice(legal_moves(position))
        if position.mover == side:
            move = SimpleEngine().choose(GAME.view(position, side), side, Mind("normal", dice, 60))
        position, _ = GAME.play(position, move)
    assert position.outcome.winners == (side,)


async def test_it_plays_hints_and_reviews_and_says_that_it_is_weaker(
    server_process, wire, tmp_path
):
    (tmp_path / "numba.py").write_text("raise ImportError('no such wheel')")
    server = await server_process("--think-ms", 20, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    ann = await wire(server.url, "Ann")
    await ann.ask("create", game="ultimate", seats=["ai:hard", "me"])
    await ann.my_turn()
    assert (await ann.ask("move", move=(await ann.ask("hint"))["move"]))["applied"]
    assert (await ann.ask("review", id=(await ann.ask("resign"))["result"]))["chances"]
    assert "weaker" in (await ann.ask("rematch"))["notice"]


@pytest.mark.parametrize(
    ("tag", "system", "machine", "python", "wanted"),
    [
        ("manylinux_2_28_x86_64", "linux", "x86_64", "3.11", True),
        ("musllinux_1_2_x86_64", "linux", "x86_64", "3.11", False),
        ("linux_armv7l", "linux", "armv7l", "3.11", False),
        ("win_amd64", "win32", "AMD64", "3.13", True),
        ("win_arm64", "win32", "ARM64", "3.12", False),
        ("macosx_14_0_arm64", "darwin", "arm64", "3.14", True),
        ("macosx_14_0_x86_64", "darwin", "x86_64", "3.13", True),
        ("macosx_14_0_x86_64", "darwin", "x86_64", "3.14", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(
    monkeypatch, tag, system, machine, python, wanted
):
    project = tomllib.loads((Path(dependencies.__file__).parents[1] / "pyproject.toml").read_text())
    monkeypatch.setattr(dependencies, "platform_tags", lambda: [tag])
    hook = dependencies.Dependencies(".", project["tool"]["hatch"]["metadata"]["hooks"]["custom"])
    hook.update(metadata := {})
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    needs = map(Requirement, metadata["dependencies"])
    assert any(need.name == "numba" and need.marker.evaluate(there) for need in needs) == wanted
