import os
import random
import subprocess
import sys
import threading
from functools import cache

import numba
import numpy as np
import pytest

from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate import engine
from parlour_server.ai.ultimate.bitboard import list_moves, play, position_of
from support.ultimate import COUNTS, GAME, after, legal_moves, random_game


@numba.njit("int64(int64[::1], int64)")
def sequences(position, depth):
    moves = np.empty(81, np.int64)
    count = list_moves(position, moves)
    if depth == 1:
        return count
    total = 0
    for move in moves[:count]:
        child = position.copy()
        if play(child, move // 9, move % 9) == 0:
            total += sequences(child, depth - 1)
    return total


def test_the_engine_s_own_move_generator_gives_the_known_counts():
    for opening, counts in COUNTS.items():
        position = position_of(GAME.view(after(opening), None), after(opening).mover)
        assert tuple(sequences(position, depth) for depth in range(1, 7)) == counts


@cache
def forced(position, plies):
    """By brute force: 1 if the side to move wins within so many plies, -1 if it loses, else 0."""
    if position.outcome:
        return -1 if position.outcome.winners else 0
    if plies == 0:
        return 0
    best = -1
    for move in legal_moves(position):
        best = max(best, -forced(GAME.play(position, move)[0], plies - 1))
        if best == 1:
            break
    return best


def endgames(games):
    for seed in range(games):
        yield from list(random_game(random.Random(seed)))[-5:-1]


def choice(position, level):
    mind = Mind(level, random.Random(0), seconds=60)
    move = OPPONENTS["ultimate"].choose(GAME.view(position, None), position.mover, mind)
    return GAME.play(position, move)[0]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_no_level_misses_a_win_in_one(level):
    positions = [position for position in endgames(40) if forced(position, 1) == 1]
    assert len(positions) > 30
    assert all(choice(position, level).outcome for position in positions)


def test_short_forced_wins_are_taken_and_short_forced_losses_avoided():
    wins = escapes = 0
    for position in endgames(30):
        if len(legal_moves(position)) > 12:
            continue
        search = engine.Search(GAME.view(position, None), position.mover, 0)
        search.run(60, 20_000)
        chosen = GAME.play(position, search.best_move())[0]
        losing = [forced(GAME.play(position, m)[0], 3) == 1 for m in legal_moves(position)]
        if forced(position, 3) == 1:
            wins += 1
            assert forced(chosen, 6) == -1
        elif any(losing) and forced(position, 6) != -1:
            escapes += 1
            assert forced(chosen, 3) != 1
    assert wins > 20 and escapes > 10


def test_a_search_stops_when_told_and_when_its_memory_is_full(monkeypatch):
    monkeypatch.setattr(engine, "MOST_NODES", 500)
    stop = threading.Event()
    stop.set()
    search = engine.Search(GAME.view(after(""), None), 0, 1)
    search.run(3600, stop=stop)
    assert search.best_move() in legal_moves(after(""))


def test_it_works_where_no_cache_can_be_written():
    # No permission stops root, so numba is left with only a locator that cannot serve a file.
    script = (
        "from parlour_server.ai.ultimate import engine, tree; engine.warm_up();"
        "print(type(tree.simulate._cache).__name__)"
    )
    env = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=env) == b"NullCache\n"


def test_starting_a_server_or_a_client_does_not_load_numba():
    script = "import sys, parlour_server.cli, parlour_client.app; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"False\n"
