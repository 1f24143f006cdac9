"""Running a match for someone at a terminal: progress, a record, and Ctrl-C."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from parlour_server.arena import report
from parlour_server.arena.faults import Faults
from parlour_server.arena.match import Match
from parlour_server.arena.pair import Played
from parlour_server.arena.progress import Progress
from parlour_server.arena.record import Record
from parlour_server.arena.watching import show_turn


async def run_showing_progress(match: Match, jobs: int, record: Record | None) -> bool:
    """False if it was stopped. All but the final table goes to standard error."""
    total = None if match.sprt else match.rounds * len(match.pairs)
    progress, faults = Progress("Game", total, len(match.played)), Faults(match)

    def finished(played: Played) -> None:
        for counted in match.add(played):
            if record:
                record.append(counted)
        if news := faults.news_of(played):
            progress.wipe()
            print(*news, sep="\n  ", file=sys.stderr)
        played.fault, played.fatal_input = None, ""  # A traceback holds on to the whole game.
        if progress.is_due():
            progress.show(len(match.played), _score_so_far(match))

    is_whole = await _run_until_stopped(match, jobs, finished)
    progress.wipe()
    return is_whole


async def run_in_view(match: Match) -> bool:
    """One game. False if it was stopped."""
    match.after_move = partial(show_turn, match)

    def finished(played: Played) -> None:
        match.add(played)
        if news := Faults(match).news_of(played):
            print(*news, sep="\n  ")
        print(f"\n{report.result(match, played)}")

    return await _run_until_stopped(match, 1, finished)


async def _run_until_stopped(match: Match, jobs: int, finished: Callable[[Played], None]) -> bool:
    loop, running = asyncio.get_running_loop(), asyncio.create_task(match.run(jobs, finished))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(running.cancel))
    with suppress(asyncio.CancelledError):
        await running
    return not running.cancelled()


def _score_so_far(match: Match) -> str:
    """Of a match of two."""
    pair, *others = match.pairs.values()
    if others or not pair.played:
        return ""
    share = sum(score * count for score, count in pair.tally.items()) / len(pair.played)
    first, second = report.short_names(match)
    return f": {first} {share:.0%}, {second} {1 - share:.0%}"
