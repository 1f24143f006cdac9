"""`parlour arena`."""

import argparse
import asyncio
import json
import os
import random
import sys
from contextlib import ExitStack

from parlour_protocol import contest
from parlour_protocol.games.ultimate import BOARDS, TIEBREAKS
from parlour_server.arena import report
from parlour_server.arena.entries import Times, prepare, read_contestants
from parlour_server.arena.match import CannotGoOn, Match
from parlour_server.arena.record import recording
from parlour_server.arena.running import run_showing_progress
from parlour_server.notation.scores import board_named
from parlour_system.flags import number_from, path
from parlour_system.open_files import raise_file_limit
from parlour_system.program import CannotStart
from parlour_system.reaper import Reaper

MOST_CONTESTANTS, MOST_GAMES = 64, 1_000_000
INTERRUPTED = 130
FILES_OF_A_GAME, FILES_TO_SPARE = 8, 24


def _parser() -> argparse.ArgumentParser:
    about = "Play a match between bots, or all against all. A bot speaks the contest protocol."
    parser = argparse.ArgumentParser("parlour arena", description=about)
    add, milliseconds = parser.add_argument, number_from(1, 3_600_000, int)
    add("game", type=str.lower, choices=contest.GAMES)
    add(
        "contestants",
        nargs="+",
        metavar="BOT",
        help='ai:LEVEL, or a command such as "python3 bot.py"; NAME= before it names it',
    )
    add(
        "--games",
        type=number_from(1, MOST_GAMES, int),
        metavar="N",
        help="for each pair (default: 100)",
    )
    add(
        "--move-ms",
        type=milliseconds,
        default=100,
        metavar="MS",
        help="the time for a move (default: 100)",
    )
    add(
        "--first-ms",
        type=milliseconds,
        default=1000,
        metavar="MS",
        help="the least for a first move (default: 1000)",
    )
    add(
        "--margin-ms",
        type=number_from(0, 60_000, int),
        default=100,
        metavar="MS",
        help="allowed on top, and ten times as much for a first move (default: 100)",
    )
    add(
        "--tiebreak",
        type=str.lower,
        choices=TIEBREAKS,
        help="in ultimate (default: boards, as in contests)",
    )
    add(
        "--jobs",
        type=number_from(1, 256, int),
        default=1,
        metavar="N",
        help="games side by side (default: 1)",
    )
    add(
        "--sprt",
        action="store_true",
        help="stop as soon as it is known who is stronger, or that neither is",
    )
    add(
        "--sprt-elo",
        nargs=2,
        type=number_from(-1000, 1000, float),
        metavar=("LOW", "HIGH"),
        help="the two differences to tell apart (default: -20 20)",
    )
    add(
        "--opening",
        type=number_from(0, 20, int),
        default=0,
        metavar="N",
        help="random first moves, each offered as the only legal one",
    )
    add(
        "--seed",
        type=number_from(0, 2**32, int),
        metavar="N",
        help="repeat the openings and the AI's choices",
    )
    add(
        "--record",
        type=path,
        metavar="FILE",
        help="keep the games here, and go on from those in it",
    )
    add("--json", action="store_true", help="print only JSON")
    return parser


def main() -> None:
    try:
        _play()
    except* BrokenPipeError:  # The reader, such as `head`, has had enough.
        os._exit(0)
    except* (CannotStart, CannotGoOn) as errors:
        sys.exit(str(errors.exceptions[0]))
    except* OSError as errors:
        sys.exit(f"The match cannot go on: {errors.exceptions[0]}")
    except* KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _play() -> None:
    given = (parser := _parser()).parse_intermixed_args()
    game, sprt = board_named(given.game), given.sprt_elo or ((-20, 20) if given.sprt else None)
    if not 2 <= len(given.contestants) <= MOST_CONTESTANTS:
        parser.error(f"give 2 to {MOST_CONTESTANTS} contestants, each command in its own quotes")
    if given.tiebreak and not game.about.options:
        parser.error("--tiebreak is for ultimate")
    if sprt and sprt[0] >= sprt[1]:
        parser.error("--sprt-elo takes the lower difference first")
    options = game.options_type(*[given.tiebreak or BOARDS] * bool(game.about.options))
    rounds = given.games or (10_000 if sprt else 100)
    seed = random.getrandbits(32) if given.seed is None else given.seed
    times = Times(given.move_ms, given.first_ms, given.margin_ms)
    jobs = max(1, min(given.jobs, (raise_file_limit() - FILES_TO_SPARE) // FILES_OF_A_GAME))
    if jobs < given.jobs:
        print(f"The limit on open files allows only --jobs {jobs}.", file=sys.stderr)
    with Reaper() as reaper, ExitStack() as stack:
        contestants = asyncio.run(read_contestants(given.contestants, game, times, reaper))
        match = Match(game, options, contestants, rounds, given.opening, seed, sprt)
        record = given.record and stack.enter_context(recording(given.record, match, times))
        if match.played:
            print(
                f"Going on from the {len(match.played):,} games in {given.record}.", file=sys.stderr
            )
        prepare(game, contestants)
        is_whole = asyncio.run(run_showing_progress(match, jobs, record))
    print(json.dumps(report.as_json(match)) if given.json else report.table(match), flush=True)
    if not is_whole:
        again = " The same command goes on from here." * bool(given.record)
        parser.exit(INTERRUPTED, f"Stopped after {len(match.played):,} games.{again}\n")
    if unscored := report.never_moved(match):
        sys.exit("\n".join(unscored))


if __name__ == "__main__":
    main()
