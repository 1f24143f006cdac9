"""The real client, with pipes for a terminal."""

import asyncio
import re
from asyncio.subprocess import PIPE

from support.process import BIN


async def plain(command, lines, env=None):
    process = await asyncio.create_subprocess_exec(
        BIN / "parlour", *command.split(), stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env
    )
    out, err = await process.communicate(lines if isinstance(lines, bytes) else lines.encode())
    assert (process.returncode, err) == (0, b"")
    return out.decode()


def in_order(text, *parts):
    assert re.search(".*".join(map(re.escape, parts)), text, re.DOTALL), text
