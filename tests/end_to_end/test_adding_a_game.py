"""The worked example in docs/design.md, added as printed to a copy of the source."""

import os
import re
import shutil
from pathlib import Path

from support.plain import in_order, plain

ROOT = Path(__file__).parents[2]
PARTS = ("protocol", "server", "client")


async def test_nim_plays_on_the_screen_and_in_plain_mode(tmp_path, terminal):
    for part in PARTS:
        shutil.copytree(ROOT / part, tmp_path / part)
    page = (ROOT / "docs/design.md").read_text("utf-8")
    files = re.findall(r"^`(\S+/nim\S*\.py)`.*?```python\n(.*?)```", page, re.DOTALL | re.MULTILINE)
    assert len(files) == 5
    for path, code in files:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(code, "utf-8")
    names = tmp_path / "protocol/parlour_protocol/games/__init__.py"
    names.write_text(names.read_text().replace('"blackjack"', '"blackjack", "nim"'))
    env = {"PYTHONPATH": os.pathsep.join(str(tmp_path / part) for part in PARTS)}

    said = await plain("play nim --sticks 5 --pace 0 --name Ann", "2\nreview\n", os.environ | env)
    in_order(said, "you are First", "Hard AI took 3", "Hard AI wins", "Better was take 1")
    ann = await terminal("play", "nim", "--sticks", 4, "--as", "second", env=env)
    await ann.sees("Your turn: you are Second", "█ █ █", "1-3 take")
    await ann.press("3", "You win!")
