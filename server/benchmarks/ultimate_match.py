"""A match of ultimate in the arena, each random opening from both sides, by CPU time.

A player is a level, plain, openspiel or beginner, with the milliseconds for a move and
changes: plain:50, or hard:10,root=2,weights=other.npy.
"""

import argparse
import asyncio
from contextlib import nullcontext
from pathlib import Path

from benchmarks.contestants import Yardstick
from parlour_protocol.games.ultimate import DRAW, TIEBREAKS, Options
from parlour_server.arena import report
from parlour_server.arena.entries import Times
from parlour_server.arena.match import Match
from parlour_server.arena.record import recording
from parlour_server.arena.running import run_showing_progress
from parlour_server.games.ultimate import GAME

OPENING_MOVES = 4

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tiebreak", choices=TIEBREAKS, default=DRAW)
    parser.add_argument("--record", type=Path, help="keep the games here, and go on from them")
    given = parser.parse_args()
    players = [Yardstick(name) for name in given.players]
    match = Match(GAME, Options(given.tiebreak), players, given.games, OPENING_MOVES, given.seed)
    with recording(given.record, match, Times(0, 0, 0)) if given.record else nullcontext() as kept:
        asyncio.run(run_showing_progress(match, given.jobs, kept))
    print(report.table(match))
