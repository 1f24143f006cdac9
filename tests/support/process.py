"""The real `parlour-server` command, on loopback."""

import asyncio
import re
import sys
from contextlib import suppress
from pathlib import Path

BIN = Path(sys.executable).parent


class ServerProcess:
    def __init__(self, data, *flags, inside=(), **how):
        self._inside = inside
        self.data, self._flags, self._how = data, flags, how
        self.port = 0
        self._lines = []
        self.process = self._reader = self.url = None
        self._more = asyncio.Event()

    @property
    def output(self):
        return "".join(self._lines)

    async def start(self):
        """Starting again keeps the port. If it cannot start, `url` is None."""
        self._lines = []
        self.process = await asyncio.create_subprocess_exec(
            *self._inside,
            BIN / "parlour-server",
            *("--host", "127.0.0.1", "--port", str(self.port), "--data", self.data, "--pace", "0"),
            *map(str, self._flags),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            **self._how,
        )
        self._reader = asyncio.create_task(self._read())
        found = await self.says(r"wss?://\S+:(\d+)")
        self.url, self.port = (found[0], int(found[1])) if found else (None, 0)
        return self

    async def says(self, pattern):
        async with asyncio.timeout(60):
            while not (found := re.search(pattern, self.output)) and not self._reader.done():
                await self._more.wait()
                self._more.clear()
        return found

    async def ended(self):
        await self._reader
        return await self.process.wait()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.ended()

    async def _read(self):
        async for line in self.process.stdout:
            self._lines.append(line.decode())
            self._more.set()
        self._more.set()
