"""Ending the programs that this process starts, however it ends itself.

A small process waits for the end of a pipe from this one, which even `kill -9` brings about. It
then kills each process group that it was told of, and whatever has its mark in the environment, and
removes their scratch folder.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import Self

from parlour_system.flags import PASSWORD_VARIABLE

MARK = "PARLOUR_STARTED_BY"


def kill_group(leader: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


class Reaper:
    def __enter__(self) -> Self:
        os.environ.pop(PASSWORD_VARIABLE, None)
        mark = secrets.token_hex(8)
        self.environment = os.environ | {MARK: mark}
        self.scratch = tempfile.mkdtemp(prefix="parlour-bots-")
        command = [sys.executable, "-P", "-m", __name__, mark, self.scratch]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def note(self, leader: int, is_running: bool) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(b"%d\n" % (leader if is_running else -leader))


def _reap(mark: str, scratch: str) -> None:
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    leaders = set[int]()
    for leader in map(int, sys.stdin):
        leaders ^= {abs(leader)}
    for leader in leaders:
        kill_group(leader)
    while marked := [
        p for p in psutil.process_iter(["environ"]) if (p.info["environ"] or {}).get(MARK) == mark
    ]:
        for process in marked:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    _reap(*sys.argv[1:])
