"""The real `parlour` command, for what it prints and how it ends."""

import asyncio
from asyncio.subprocess import DEVNULL, PIPE, STDOUT

from support.process import BIN


async def parlour(*arguments, status=0, **how):
    process = await asyncio.create_subprocess_exec(
        BIN / "parlour", *map(str, arguments), stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, **how
    )
    said = (await process.communicate())[0].decode()
    assert process.returncode == status and "Traceback" not in said, said
    return said
