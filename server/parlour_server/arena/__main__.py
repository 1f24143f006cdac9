"""`parlour arena`."""

import argparse
import asyncio
import json
import random
import sys
from collections import Counter
from pathlib import Path
from typing import cast

from parlour_protocol import contest
from parlour_protocol.games.ultimate import TIEBREAKS
from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Level
from parlour_protocol.system.flags import number_from, path
from parlour_protocol.system.program import CannotStart, split_command, started
from parlour_protocol.system.sweeper import Sweeper
from parlour_protocol.text import clean
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Searcher
from parlour_server.arena import record, report
from parlour_server.arena.contestants import BuiltIn, Contestant, External
from parlour_server.arena.match import Match
from parlour_server.arena.running import run_showing_progress
from parlour_server.notation.scores import AnyBoard, board_named

MOST_CONTESTANTS, MOST_GAMES = 64, 1_000_000
FIRST_TURN_MARGINS = 10  # It also has to start.
INTERRUPTED = 130
LONGEST_NAME = 150  # So that it fits in a tag of the record.


def _parser() -> argparse.ArgumentParser:
    about = "Play a match between bots, or all against all. A bot speaks the contest protocol."
    parser = argparse.ArgumentParser("parlour arena", description=about)
    add, milliseconds = parser.add_argument, number_from(1, 3_600_000, int)
    add("game", type=str.lower, choices=contest.GAMES)
    add(
        "contestants",
        nargs="+",
        metavar="BOT",
        help='ai:LEVEL, or a command such as "python3 bot.py"',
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
        help="in ultimate; contests use boards (default: draw)",
    )
    add(
        "--jobs",
        type=number_from(1, 256, int),
        default=1,
        metavar="N",
        help="games side by side (default: 1)",
    )
    add("--sprt", action="store_true", help="stop as soon as it is known who is stronger")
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


async def _contestants(
    given: argparse.Namespace, game: AnyBoard, sweeper: Sweeper
) -> list[Contestant]:
    found, seen = list[Contestant](), Counter[str]()
    first_ms = max(given.first_ms, given.move_ms) + FIRST_TURN_MARGINS * given.margin_ms
    for typed in given.contestants:
        seen[name := clean(typed)[-LONGEST_NAME:].strip()] += 1
        name += f" #{seen[name]}" * (seen[name] > 1)
        if typed.lower().startswith("ai:"):
            if not (level := game.about.level_named(typed[3:].lower())):
                raise CannotStart(f"There is no {name}. The levels are {game.about.level_list()}.")
            found.append(BuiltIn(name, cast(Level, level), given.move_ms / 1000))
        elif game.about.level_named(typed.lower()):
            raise CannotStart(f"For the built-in AI, write ai:{name}")
        else:
            async with started(command := split_command(typed), game.name, sweeper):
                seconds = (given.move_ms + given.margin_ms) / 1000
                found.append(External(name, command, first_ms / 1000, seconds, sweeper))
    return found


def _prepare_the_ai(game: AnyBoard, contestants: list[Contestant]) -> None:
    """So that no one's time goes on compiling. `parlour-engine` shares the cache."""
    opponent = OPPONENTS[game.name]
    is_used = any(isinstance(c, BuiltIn) or "parlour-engine" in c.name for c in contestants)
    if is_used and isinstance(opponent, Searcher):
        opponent.prepare()
        print(*filter(None, [opponent.handicap()]), end="", file=sys.stderr)


def _resume(file: Path, match: Match) -> None:
    try:
        record.resume(file, match)
    except Refusal as refusal:
        sys.exit(f"Cannot go on from {file}, which is untouched. {refusal.message}")
    if match.played:
        print(f"Going on from the {len(match.played):,} games in {file}.", file=sys.stderr)


def main() -> None:
    given = (parser := _parser()).parse_intermixed_args()
    game, sprt = board_named(given.game), given.sprt_elo or ((-20, 20) if given.sprt else None)
    if not 2 <= len(given.contestants) <= MOST_CONTESTANTS:
        parser.error(f"give 2 to {MOST_CONTESTANTS} contestants, each command in its own quotes")
    if given.tiebreak and not game.about.options:
        parser.error("--tiebreak is for ultimate")
    if sprt and sprt[0] >= sprt[1]:
        parser.error("--sprt-elo takes the lower difference first")
    options = game.options_type(*filter(None, [given.tiebreak]))
    rounds = given.games or (10_000 if sprt else 100)
    seed = random.getrandbits(32) if given.seed is None else given.seed
    try:
        with Sweeper() as sweeper:
            contestants = asyncio.run(_contestants(given, game, sweeper))
            match = Match(game, options, contestants, rounds, given.opening, seed, sprt)
            if given.record:
                _resume(given.record, match)
            _prepare_the_ai(game, contestants)
            is_whole = asyncio.run(run_showing_progress(match, given.jobs, given.record))
    except* CannotStart as errors:
        sys.exit(str(errors.exceptions[0]))
    except* OSError as errors:
        sys.exit(f"The match cannot go on: {errors.exceptions[0]}")
    except* KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    print(json.dumps(report.as_json(match)) if given.json else report.table(match))
    if not is_whole:
        again = " The same command goes on from here." * bool(given.record)
        parser.exit(INTERRUPTED, f"Stopped after {len(match.played):,} games.{again}\n")


if __name__ == "__main__":
    main()
