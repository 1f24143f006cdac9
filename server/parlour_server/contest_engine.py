"""`parlour-engine`: the ultimate engine as a contest bot, for any referee."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random

from parlour_protocol import contest
from parlour_protocol.games.ultimate import BOARDS, TIEBREAKS, Move, View
from parlour_protocol.refusal import Refusal
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate.book import book_move
from parlour_server.games.ultimate import GAME, BigBoard
from parlour_system.flags import add_version_flag, number_from

SHARE_USED = 0.85  # Of a move's time. The rest is for the pipes, and for a busy machine.
NO_NUMBA = "parlour-engine needs numba, which is not installed."
COMPILING = (
    "The engine is being compiled, so its first move is late. --prepare does that beforehand."
)


def _load() -> Callable[[View, int, Mind], Move]:
    """It plays as the engine or not at all."""
    try:
        from parlour_server.ai.ultimate.compiled import NotCompiled, may_compile
        from parlour_server.ai.ultimate.engine import warm_engine
    except ImportError:
        sys.exit(NO_NUMBA)
    may_compile.set(False)
    with suppress(NotCompiled):
        return warm_engine().choose
    print(COMPILING, file=sys.stderr, flush=True)
    # In a session of its own, so that it goes on when a referee tires of waiting for this one.
    command, nowhere = [sys.executable, "-P", "-m", __spec__.name, "--prepare"], subprocess.DEVNULL
    subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
    may_compile.set(True)
    return warm_engine().choose


def _prepare() -> None:
    from parlour_server.ai.ultimate import OPPONENT
    from parlour_system.folders import home, try_lock

    if lock := try_lock(home() / "locks" / "compiler.lock", patience=60):
        OPPONENT.prepare()
        lock.release()
    sys.exit(OPPONENT.handicap() and "parlour-engine needs numba, which is missing or has failed.")


def _read_move(line: str) -> Move:
    if (move := contest.from_grid(GAME.name, line)) is None:
        raise ValueError(f"{line[:40]!r} is not a row and a column from 0 to 8.")
    return Move(**move)


def _play(tiebreak: str, seconds: float) -> None:
    choose, position, random = _load(), BigBoard(tiebreak=tiebreak), Random()
    while True:
        last, began = input(), time.perf_counter()
        offered = [_read_move(input()) for _ in range(int(input()))]
        if last.split() != ["-1", "-1"]:
            position = GAME.play(position, _read_move(last))[0]
        view, left = GAME.view(position, None), seconds - (time.perf_counter() - began)
        if position.outcome or not offered:
            return
        move = offered[0] if len(offered) == 1 else book_move(view, random)
        move = move or choose(view, position.mover, Mind("hard", random, left))
        move = move if move in offered else offered[0]  # A referee may restrict the opening.
        print(contest.to_grid({"board": move.board, "cell": move.cell}), flush=True)
        position = GAME.play(position, move)[0]


def main() -> None:
    parser = argparse.ArgumentParser(
        "parlour-engine", description="Parlour's engine for ultimate, as a contest bot."
    )
    add_version_flag(parser)
    add = parser.add_argument
    add(
        "--move-ms",
        type=number_from(1, 3_600_000, int),
        default=100,
        metavar="MS",
        help="the referee's time for a move (default: 100)",
    )
    add(
        "--tiebreak",
        type=str.lower,
        choices=TIEBREAKS,
        default=BOARDS,
        help="default: boards, as in contests",
    )
    add("--prepare", action="store_true", help="compile the engine, which is needed once, and exit")
    given = parser.parse_args()
    try:
        _prepare() if given.prepare else _play(given.tiebreak, SHARE_USED * given.move_ms / 1000)
    except (EOFError, KeyboardInterrupt, BrokenPipeError):
        pass
    except (ValueError, Refusal) as error:
        sys.exit(f"The referee's turn cannot be read: {error}")


if __name__ == "__main__":
    main()
