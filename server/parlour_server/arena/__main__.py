"""`parlour arena`."""

import argparse
import asyncio
import json
import os
import random
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack

from parlour_protocol.games.ultimate import BOARDS
from parlour_server.arena import html_report, report
from parlour_server.arena.caps import Caps, bearable_jobs
from parlour_server.arena.entries import (
    Entry,
    Registrar,
    Times,
    prepare,
    read_entries,
)
from parlour_server.arena.flags import make_parser
from parlour_server.arena.kept_files import forget_unused
from parlour_server.arena.match import CannotGoOn, Match
from parlour_server.arena.record import recording, turns_file
from parlour_server.arena.running import run_in_view, run_showing_progress
from parlour_server.arena.watching import ME, Stopped
from parlour_server.notation.scores import board_named
from parlour_system.open_files import raise_file_limit
from parlour_system.program import CannotStart
from parlour_system.reaper import Reaper

MOST_CONTESTANTS = 200
INTERRUPTED = 130
FILES_OF_A_GAME, FILES_TO_SPARE = 8, 24


def main() -> None:
    try:
        _play()
    except* BrokenPipeError:  # The reader, such as `head`, has had enough.
        os._exit(0)
    except* (CannotStart, CannotGoOn) as errors:
        sys.exit(str(errors.exceptions[0]))
    except* OSError as errors:
        sys.exit(f"The match cannot go on: {errors.exceptions[0]}")
    except* (KeyboardInterrupt, Stopped):
        sys.exit(INTERRUPTED)


def _play() -> None:
    given = (parser := make_parser()).parse_intermixed_args()
    outputs = [given.html, given.csv, given.record, given.record and turns_file(given.record)]
    entries = read_entries(given.contestants, [file.resolve() for file in outputs if file])
    given.watch |= any(entry.line.lower() == ME for entry in entries)
    given.sprt = given.sprt_elo or ((-20, 20) if given.sprt else None)
    if problem := _problem_with(given, entries):
        parser.error(problem)
    game, jobs = board_named(given.game), _jobs(given)
    options = game.options_type(*[given.tiebreak or BOARDS] * bool(game.about.options))
    seed = random.getrandbits(32) if given.seed is None else given.seed
    times = Times(given.move_ms, given.first_ms, given.margin_ms)
    forget_unused()
    with Reaper() as reaper, ExitStack() as stack:
        registrar = Registrar(game, times, Caps(reaper, given.memory_mb, jobs))
        contestants = asyncio.run(registrar.contestants(entries, jobs))
        rounds = _games_of_a_pair(given, entries)
        match = Match(game, options, contestants, rounds, given.opening, seed, given.sprt)
        match.keeps_transcripts = bool(given.html or given.record)
        record = given.record and stack.enter_context(recording(given.record, match, times))
        if record and (match.played or record.passed_over):
            others = f" {record.passed_over:,} more are of bots that have changed or gone."
            going_on = f"Going on from the {len(match.played):,} games in {given.record}."
            print(going_on + others * bool(record.passed_over), file=sys.stderr)
        prepare(game, contestants, needs_engine=given.review)
        is_whole = asyncio.run(
            run_in_view(match) if given.watch else run_showing_progress(match, jobs, record)
        )
    _report(given, match, is_whole)
    if not is_whole:
        again = " The same command goes on from here." * bool(given.record)
        parser.exit(INTERRUPTED, f"Stopped after {len(match.played):,} games.{again}\n")
    if unscored := report.never_moved(match):
        sys.exit("\n".join(unscored))


def _problem_with(given: argparse.Namespace, entries: Sequence[Entry]) -> str | None:
    if not 2 <= len(entries) <= MOST_CONTESTANTS:
        return f"give 2 to {MOST_CONTESTANTS} contestants, each command in its own quotes"
    if given.tiebreak and not board_named(given.game).about.options:
        return "--tiebreak is for ultimate"
    if given.sprt and given.sprt[0] >= given.sprt[1]:
        return "--sprt-elo takes the lower difference first"
    if given.review and not given.html:
        return "--review marks moves in the page that --html FILE writes"
    is_match = given.record or given.json or given.sprt or (given.games or 1) > 1
    if given.watch and (len(entries) > 2 or is_match):
        return "--watch and me are for one game of two, with no --record, --json or --sprt"
    return None


def _games_of_a_pair(given: argparse.Namespace, entries: Sequence[Entry]) -> int:
    if given.games or given.watch:
        return int(given.games or 1)
    return 10_000 if given.sprt else 4 if any(entry.is_handed_in for entry in entries) else 100


def _jobs(given: argparse.Namespace) -> int:
    wanted: int = given.jobs or bearable_jobs(given.memory_mb)
    jobs = max(1, min(wanted, (raise_file_limit() - FILES_TO_SPARE) // FILES_OF_A_GAME))
    if jobs < wanted:
        print(f"The limit on open files allows only --jobs {jobs}.", file=sys.stderr)
    return jobs


def _report(given: argparse.Namespace, match: Match, is_whole: bool) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not given.watch:
        print(json.dumps(report.as_json(match)) if given.json else report.table(match), flush=True)
    if given.csv and match.played:
        given.csv.write_bytes(report.as_csv(match))
    if given.html and match.played:
        given.html.write_text(html_report.page(match, given.review and is_whole), "utf-8")
        print(f"Every game is in {given.html.as_uri()}", file=sys.stderr)


if __name__ == "__main__":
    main()
