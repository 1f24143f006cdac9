"""Each of ultimate's levels against the one below. It fails if one scores under 70%."""

import asyncio
import sys

from benchmarks.contestants import Yardstick
from parlour_protocol.games.ultimate import ABOUT, Options
from parlour_server.arena.match import Match
from parlour_server.arena.report import as_json
from parlour_server.arena.running import run_showing_progress
from parlour_server.games.ultimate import GAME


def score(upper: str, lower: str) -> float:
    match = Match(GAME, Options(), [Yardstick(f"{level}:100") for level in (upper, lower)], 200, 4)
    asyncio.run(run_showing_progress(match, 1, None))
    print(f"{upper} against {lower}: {(share := as_json(match)['players'][0]['score']):.0%}")
    return float(share)


if __name__ == "__main__":
    sys.exit(min(map(score, ABOUT.levels[1:], ABOUT.levels)) < 0.7)
