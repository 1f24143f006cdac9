"""Keeping a program's honest bug from the machine and from other games. It stops no attack."""

import asyncio
import os
import site
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from parlour_system.program import Program, started
from parlour_system.reaper import MARK, Reaper

if sys.platform != "win32":
    import resource

MB = 1024 * 1024
LARGEST_FILE = 64 * MB
MOST_PROCESSES = 32
THREADS_OF_A_GAME = 256
SECONDS_BETWEEN_CHECKS = 0.25
# What a program needs in order to start.
VARIABLES_KEPT = {MARK, "PATH", "PATHEXT", "LANG", "LC_ALL", "SYSTEMROOT", "LD_LIBRARY_PATH"}
VARIABLES_KEPT |= {"JAVA_HOME", "CLASSPATH", "NODE_PATH", "PYTHONPATH", "PYENV_VERSION"}
HOME_VARIABLES = "HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"


def bearable_jobs(memory_mb: int) -> int:
    """One side of a game thinks at a time. A large machine keeps a core for the arena itself."""
    cores = psutil.cpu_count(logical=False) or 1
    if sys.platform == "linux":
        cores = min(cores, len(os.sched_getaffinity(0)))
    return max(1, min(cores - (cores > 2), psutil.virtual_memory().available // (memory_mb * MB)))


class Caps:
    def __init__(self, reaper: Reaper, memory_mb: int, jobs: int) -> None:
        self.reaper = reaper
        self.memory_mb = memory_mb
        kept = {name: value for name, value in reaper.environment.items() if name in VARIABLES_KEPT}
        self._environment = kept | {
            "PYTHONUSERBASE": site.getuserbase(),  # Where `pip install --user` puts things.
            "PYTHONUTF8": "1",
            "OMP_NUM_THREADS": "1",  # Or numpy reserves memory for every core.
        }
        self._limits = _limits(memory_mb, jobs)

    @asynccontextmanager
    async def started(
        self, command: Sequence[str], game: str, stays_at_home: bool
    ) -> AsyncIterator[Program]:
        """In a new home, which goes when it ends. Raises CannotStart."""
        with TemporaryDirectory(dir=self.reaper.scratch, ignore_cleanup_errors=True) as home:
            for_popen: dict[str, Any] = {
                "env": self._environment | dict.fromkeys(HOME_VARIABLES, home),
                "cwd": home if stays_at_home else None,
                "preexec_fn": self._set_limits if self._limits else None,
            }
            async with started(command, game, self.reaper, **for_popen) as program:
                checking = asyncio.create_task(self._check(program))
                try:
                    yield program
                finally:
                    checking.cancel()

    def _set_limits(self) -> None:
        for kind, most in self._limits.items():
            with suppress(ValueError, OSError):  # It is lower already, or this system has none.
                resource.setrlimit(kind, (most, most))

    async def _check(self, program: Program) -> None:
        """The system's limits count one process's memory, and all of a user's processes."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            sizes = _memory_of_each(program.pid)
            if len(sizes) > MOST_PROCESSES:
                return program.stop_for(f"started more than {MOST_PROCESSES} processes")
            if sum(sizes) > self.memory_mb * MB:
                return program.stop_for(f"used more than {self.memory_mb:,} MB of memory")


def _limits(memory_mb: int, jobs: int) -> dict[int, int]:
    if sys.platform == "win32":
        return {}
    threads = sum(
        each.info["num_threads"] or 1
        for each in psutil.process_iter(["num_threads", "uids"])
        if each.info["uids"] and each.info["uids"].real == os.getuid()
    )
    return {
        # Not RLIMIT_AS: Java and Node reserve far more addresses than they use.
        resource.RLIMIT_DATA: memory_mb * MB,
        resource.RLIMIT_FSIZE: LARGEST_FILE,
        resource.RLIMIT_NPROC: threads + THREADS_OF_A_GAME * jobs,
        resource.RLIMIT_CORE: 0,
    }


def _memory_of_each(leader: int) -> list[int]:
    """Of the processes of its group."""
    sizes = []
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if leader == (pid if sys.platform == "win32" else os.getpgid(pid)):
                sizes.append(psutil.Process(pid).memory_info().rss)
    return sizes
