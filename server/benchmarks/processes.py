"""Starting the programs that are measured, and reading what they use. Linux only."""

import asyncio
import os
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Running:
    pid: int
    port: int
    home: str

    @property
    def url(self) -> str:
        return f"ws://127.0.0.1:{self.port}"

    @property
    def tls_url(self) -> str:
        return f"wss://127.0.0.1:{self.port}"

    def cpu_seconds(self) -> float:
        """Of all its threads."""
        tasks = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def memory(self) -> int:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE")

    def most_memory(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])

    def descriptors(self) -> int:
        return len(list(Path(f"/proc/{self.pid}/fd").iterdir()))


@asynccontextmanager
async def started(*arguments: object, home: str = "") -> AsyncIterator[Running]:
    """Run a module, from when it prints its port. Unless given one, it has a home of its own."""
    with nullcontext(home) if home else tempfile.TemporaryDirectory() as home:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", *map(str, arguments)),
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"PARLOUR_HOME": home, "PARLOUR_DISCOVERY": "off"},
        )
        output = process.stdout
        assert output is not None
        try:
            found = re.search(rb"(?:127.0.0.1:|-p )(\d+)", await output.readline())
            assert found, f"{arguments[0]} did not start"
            draining = asyncio.create_task(_drain(output))
            yield Running(process.pid, int(found[1]), home)
            draining.cancel()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


SERVER = ("parlour_server", "--host=127.0.0.1", "--port=0", "--rate-limit=0", "--max-per-address=0")


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


async def _drain(output: asyncio.StreamReader) -> None:
    while await output.read(65536):
        pass
