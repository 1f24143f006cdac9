import os
import random
import subprocess
import sys
import threading
from functools import cache
from itertools import count

import numba
import numpy as np
import pytest

from parlour_protocol.games.ultimate import TIEBREAKS
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate import search as searching
from parlour_server.ai.ultimate.bitboard import list_moves, play, position_of
from parlour_server.ai.ultimate.book import book_move
from parlour_server.ai.ultimate.engine import TREES_KEPT, Engine
from parlour_server.ai.ultimate.network import WEIGHTS_FILE, load_weights
from parlour_server.ai.ultimate.search import Search
from parlour_server.games.ultimate import BigBoard
from support.network import evaluate
from support.ultimate import COUNTS, GAME, after, legal_moves, random_game


@numba.njit("int64(int64[::1], int64)")
def sequences(position, depth):
    moves = np.empty(81, np.int64)
    found = list_moves(position, moves)
    if depth == 1:
        return found
    total = 0
    for move in moves[:found]:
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


@pytest.mark.parametrize("level", ["1", "normal", "hard"])
def test_no_level_misses_a_win_in_one(level):
    positions = [position for position in endgames(40) if forced(position, 1) == 1]
    assert len(positions) > 30
    assert all(choice(position, level).outcome for position in positions)


def test_short_forced_wins_are_taken_and_short_forced_losses_avoided():
    wins = escapes = 0
    for position in endgames(30):
        if len(legal_moves(position)) > 12:
            continue
        search = Search(GAME.view(position, None), position.mover)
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


def test_a_search_stops_when_told():
    stop, search = threading.Event(), Search(GAME.view(after(""), None), 0)
    stop.set()
    search.run(3600, stop=stop)
    assert search.simulations == searching.SLICE and search.best_move() in legal_moves(after(""))


def test_a_search_whose_memory_is_full_prunes_it_and_goes_on(monkeypatch):
    position, chances = list(random_game(random.Random(2)))[20], []
    for most_nodes in (1_000_000, 10_000):
        monkeypatch.setattr(searching, "MOST_NODES", most_nodes)
        search = Search(GAME.view(position, None), position.mover)
        search.run(3600, 20_000)
        assert search.simulations == search.nodes[0]["visits"] - 1 == 20_000
        chances.append(search.chance())
    assert chances[1] == pytest.approx(chances[0], abs=0.03)


@pytest.mark.parametrize(("games", "is_reused"), [(TREES_KEPT, True), (TREES_KEPT + 1, False)])
def test_the_latest_games_go_on_from_their_last_search(monkeypatch, games, is_reused):
    plant, planted = Search.plant, []
    monkeypatch.setattr(Search, "plant", lambda *given: planted.append(1) or plant(*given))
    engine = Engine(clock=count().__next__)  # Each slice takes a second.
    mind = Mind("hard", random.Random(0), seconds=8)
    positions = [after(f"5{cell}") for cell in range(1, games + 1)]
    for _ in range(6):
        for game, position in enumerate(positions):
            view = GAME.view(position, None)
            position, _ = GAME.play(position, engine.choose(view, position.mover, mind))
            reply = engine.judge(GAME.view(position, None), position.mover, mind).move
            positions[game], _ = GAME.play(position, reply)
    assert len(planted) > 3 * games if is_reused else not planted


def test_a_search_keeps_to_its_time():
    search = Search(GAME.view(after("55"), None), 1)
    search.run(10_000, clock=lambda: search.simulations)  # A clock that ticks with the work done.
    assert 10_000 <= search.simulations <= 11_000


def test_carrying_a_tree_over_counts_against_a_move_s_time(monkeypatch):
    clock, given, run = [0], [], Search.run

    def slow_recall(*_):
        clock[0] += 1

    monkeypatch.setattr(Engine, "_recall", slow_recall)
    monkeypatch.setattr(Search, "run", lambda it, left, *_: given.append(left) or run(it, 0))
    mind = Mind("hard", random.Random(0), seconds=10)
    Engine(clock=lambda: clock[0]).choose(GAME.view(after("55"), None), 1, mind)
    assert given == [8]


def test_the_weights_are_small_and_no_pickle():
    assert WEIGHTS_FILE.stat().st_size < 1_000_000
    assert np.isfinite(np.load(WEIGHTS_FILE, allow_pickle=False)).all()


def test_the_cached_integer_network_gives_what_the_floats_do_anew():
    weights, compared = load_weights(), 0
    for position in list(random_game(random.Random(3)))[:-1]:
        search = Search(GAME.view(position, None), position.mover)
        search.run(60, 1)
        for node in search.nodes[1 : search._tree.used[0]]:
            child = position_of(GAME.view(position, None), position.mover)
            play(child, *divmod(int(node["move"]), 9))
            if not node["proof"]:
                assert node["value"] == pytest.approx(-evaluate(weights, child), abs=0.03)
                compared += 1
    assert compared > 200


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_the_book_answers_every_opening_legally_and_varies(tiebreak):
    start, dice = BigBoard(tiebreak=tiebreak), random.Random(0)
    replies = set()
    for opening in GAME.legal_moves(start):
        position = GAME.play(start, opening)[0]
        moves = {book_move(GAME.view(position, None), dice) for _ in range(6)}
        assert moves <= set(GAME.legal_moves(position))
        replies.add(len(moves))
    assert max(replies) > 1
    assert book_move(GAME.view(after("55 51 15 52 25"), None), dice) is None


def test_under_the_contest_s_rule_the_book_goes_on_legally_for_either_side():
    for seed in range(20):
        position, dice, plies = BigBoard(tiebreak="boards"), random.Random(seed), 0
        while move := book_move(GAME.view(position, None), dice):
            assert move in GAME.legal_moves(position)
            position, plies = GAME.play(position, move)[0], plies + 1
        assert plies >= 6


def test_what_it_thinks_in_the_others_time_is_kept_for_its_move(monkeypatch):
    engine, position = Engine(clock=count().__next__), after("55")
    engine.ponder(GAME.view(position, None), 1, Mind("hard", random.Random(0), 200))
    recalled = [
        engine._recall(GAME.view(GAME.play(position, move)[0], None))
        for move in GAME.legal_moves(position)[:1]
    ]
    assert len(recalled[0]) > 100


def test_two_cores_share_out_all_the_moves(monkeypatch):
    shares, narrow = [], Search.narrow
    monkeypatch.setattr(
        Search, "narrow", lambda it, moves: shares.append(moves) or narrow(it, moves)
    )
    position, mind = after("35 56"), Mind("hard", random.Random(0), 0.05, cores=2)
    move = Engine().choose(GAME.view(position, None), 0, mind)
    assert len(shares) == 2 and sorted(map(str, [*shares[0], *shares[1]])) == sorted(
        map(str, GAME.legal_moves(position))
    )
    assert move in GAME.legal_moves(position)


def test_it_works_where_no_cache_can_be_written():
    # No permission stops root, so numba is left with only a locator that cannot serve a file.
    script = (
        "from parlour_server.ai.ultimate import tree; tree.clear(tree.new_tree(1));"
        "print(type(tree.clear._cache).__name__)"
    )
    env = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=env) == b"NullCache\n"


def test_starting_a_server_or_a_client_does_not_load_numba():
    script = (
        "import sys, parlour_server.cli, parlour_client.cli.running; print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b"False\n"


def test_a_hint_that_is_cancelled_at_once_is_no_fault():
    OPPONENTS["ultimate"].prepare()
    (mind := Mind("hard", random.Random(0))).stop.set()
    move, _ = OPPONENTS["ultimate"].advise(GAME.view(BigBoard(), None), 0, mind)
    assert move in GAME.legal_moves(BigBoard())
