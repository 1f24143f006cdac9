"""Running a match for someone at a terminal: progress, a record, and Ctrl-C."""

import asyncio
import shutil
import signal
import sys
import time
from contextlib import suppress

from parlour_server.arena import report
from parlour_server.arena.match import Match
from parlour_server.arena.pair import Played
from parlour_server.arena.record import Record


async def run_showing_progress(match: Match, jobs: int, record: Record | None) -> bool:
    """False if it was stopped. All but the final table goes to standard error."""
    is_live, shown_at = sys.stderr.isatty(), time.monotonic()
    wipe, faults_shown = "\r\x1b[K" * is_live, set[object]()

    def finished(played: Played) -> None:
        nonlocal shown_at
        for counted in match.add(played):
            if record:
                record.append(counted)
        if played.fault and played.winner is not None:
            headline, *details = report.fault(match, played)
            kind = played.players[1 - played.winner], str(played.fault), *played.fault.errors
            print(
                wipe + headline, *details * (kind not in faults_shown), sep="\n  ", file=sys.stderr
            )
            faults_shown.add(kind)
        if time.monotonic() > shown_at + (0.1 if is_live else 5):
            shown_at, line = time.monotonic(), report.progress(match)
            line = wipe + line[: shutil.get_terminal_size().columns - 1] if is_live else f"{line}\n"
            print(line, end="", file=sys.stderr, flush=True)

    loop, running = asyncio.get_running_loop(), asyncio.create_task(match.run(jobs, finished))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(running.cancel))
    with suppress(asyncio.CancelledError):
        await running
    print(wipe, end="", file=sys.stderr, flush=True)
    return not running.cancelled()
