"""Thirty quick Python bots, all against all, with a report; and then ten times the games."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_server.arena.flags import STARTERS

BOTS = 30


def measure(folder: Path, games_of_a_pair: int) -> None:
    page, began = folder / ".report.html", time.perf_counter()
    command = [sys.executable, "-m", "parlour_server.arena", "ultimate", str(folder)]
    command += [f"--games={games_of_a_pair}", f"--html={page}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as arena:
        _, status, usage = os.wait4(arena.pid, 0)
    assert status == 0
    print(
        f"{games_of_a_pair * BOTS * (BOTS - 1) // 2:,} games: {time.perf_counter() - began:.0f} s, "
        f"{usage.ru_maxrss / 1024:.0f} MB of memory, a page of {page.stat().st_size / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for number in range(BOTS):
            Path(folder, f"bot {number}.py").write_bytes((STARTERS / "bot.py").read_bytes())
        for games in map(int, sys.argv[1:] or (2, 20)):
            measure(Path(folder), games)
