"""What the arena adds to the time of two programs that answer at once."""

import json
import subprocess
import sys
import time

GAMES = 1000
INSTANT = (
    'while read last; do read n; while [ $n -gt 0 ]; do read m; n=$((n-1)); done; echo "$m"; done'
)


def _arena(game: str) -> tuple[float, int]:
    """The seconds, and the moves that were made."""
    bot, began = f"sh -c '{INSTANT}'", time.perf_counter()
    command = [
        sys.executable,
        "-m",
        "parlour_server.arena",
        game,
        bot,
        bot,
        f"--games={GAMES}",
        "--json",
    ]
    games = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))["games"]
    assert {each["reason"] for each in games} <= {"won", "draw"}
    return time.perf_counter() - began, sum(len(each["moves"]) for each in games)


def _starting() -> float:
    """Of as many programs, each asked for one move."""
    began = time.perf_counter()
    for _ in range(2 * GAMES):
        subprocess.run(["sh", "-c", INSTANT], input=b"-1 -1\n1\n0 0\n", capture_output=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    (small, few), (large, many), starting = _arena("tictactoe"), _arena("ultimate"), _starting()
    print(f"Starting {2 * GAMES:,} programs: {starting:.1f} s")
    print(f"{GAMES:,} games: tic-tac-toe {small:.1f} s, ultimate {large:.1f} s")
    print(f"A move, with the program's own time: {1000 * (large - small) / (many - few):.2f} ms")
