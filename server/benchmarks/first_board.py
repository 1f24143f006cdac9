"""The time from `parlour play tictactoe` to its first board, with no server running yet."""

import os
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path
from statistics import median

from parlour_system.folders import LOCK_FILE, try_lock

RUNS = 9
COMMAND = [sys.executable, "-m", "parlour_client", "play", "tictactoe", "--name=Ann"]


def seconds_to_board(home: Path) -> float:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    env = os.environ | {"PARLOUR_HOME": str(home), "PARLOUR_DISCOVERY": "off", "TERM": "xterm"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program is not compiled at each start.
    began, shown = time.perf_counter(), b""
    with subprocess.Popen(COMMAND, stdin=theirs, stdout=theirs, env=env) as client:
        os.close(theirs)
        while b"turn" not in shown:
            shown += os.read(ours, 65536)
        seconds = time.perf_counter() - began
        client.kill()
    os.close(ours)
    lock = try_lock(home / "solo" / LOCK_FILE, patience=30)
    assert lock, "the solo server did not stop"
    lock.release()
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        times = [seconds_to_board(Path(folder)) for _ in range(RUNS)]
    print(f"First board: median {median(times):.2f} s, slowest {max(times):.2f} s")
