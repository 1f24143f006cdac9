"""Hints' reasons and puzzles, checked against the rules."""

import os
import random
from collections import Counter
from itertools import permutations

from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate.engine import Engine
from parlour_server.ai.ultimate.puzzles import depths, position_of_puzzle
from parlour_server.ai.ultimate.reasons import fault, reasons
from parlour_server.ai.ultimate.search import Search
from parlour_server.ai.ultimate.solver import UNLIMITED, Solver
from parlour_server.games.nine_places import LINES, line_in
from support.ultimate import GAME, after, legal_moves, random_game
from training.puzzles import only_winning_move


def open_pairs(grid, mark):
    return {line for line in LINES if sorted(grid[cell - 1] for cell in line) == [".", mark, mark]}


def winning_cells(grid, mark):
    return {cell for line in open_pairs(grid, mark) for cell in line if grid[cell - 1] == "."}


def test_each_kind_of_reason_is_true():
    seen = Counter()
    for seed in range(12):
        for position in list(random_game(random.Random(seed)))[:-1]:
            me, them = "XO"[position.mover], "OX"[position.mover]
            for move in legal_moves(position)[:9]:
                now, at = GAME.play(position, move)[0], move.board - 1
                replies = [GAME.play(now, reply)[0] for reply in legal_moves(now)]
                truths = {
                    "wins_game": now.outcome and now.outcome.winners == (position.mover,),
                    "wins_board": now.big[at] == me,
                    "saves_board": any(
                        move.cell in line for line in open_pairs(position.boards[at], them)
                    ),
                    "big_threat": open_pairs(now.big, me) - open_pairs(position.big, me),
                    "big_block": open_pairs(position.big, them) - open_pairs(now.big, them),
                    "board_threat": open_pairs(now.boards[at], me)
                    - open_pairs(position.boards[at], me),
                    "two_threats": len(
                        winning_cells(now.boards[at], me) - winning_cells(position.boards[at], me)
                    )
                    > 1,
                    "harmless": all(r.big.count(them) == now.big.count(them) for r in replies),
                    "no_free_move": len(now.open_boards()) == 1,
                    "no_threat": not any(
                        open_pairs(r.boards[r.last.board - 1], them) for r in replies
                    ),
                }
                for kind, _ in reasons(position, move):
                    assert truths[kind], (kind, position, move)
                    seen[kind] += 1
    assert seen.keys() == truths.keys()


def test_each_fault_is_one_that_the_move_played_has_and_the_better_one_has_not():
    def allows(position, move):
        now = GAME.play(position, move)[0]
        replies, them = [GAME.play(now, reply)[0] for reply in legal_moves(now)], "XO"[now.mover]
        return {
            "win the game": any(r.outcome and line_in(r.big) for r in replies),
            "board": any(r.big.count(them) > now.big.count(them) for r in replies),
            "free move": len(now.open_boards()) > 1,
        }

    seen = Counter()
    for seed in range(12):
        for position in list(random_game(random.Random(seed)))[:-1]:
            for played, better in permutations(legal_moves(position)[:3], 2):
                if found := fault(position, played, better):
                    has, other_has = allows(position, played), allows(position, better)
                    said = [words for words in has if words in found[0]]
                    assert all(has[words] for words in said) and not other_has[said[0]], found
                    seen[said[0]] += 1
    assert len(seen) == 3


def test_at_most_one_hint_in_five_has_no_reason_but_the_search():
    engine, hints, bare = Engine(), 0, 0
    for seed in range(10):
        position, mind = after(""), Mind("normal", random.Random(seed), 60)
        while not position.outcome:
            search = Search(view := GAME.view(position, None), position.mover)
            search.run(60, 1000)
            hints += 1
            bare += search.chance() != 1 and not any(reasons(position, search.best_move()))
            position = GAME.play(position, engine.choose(view, position.mover, mind))[0]
    print(f"{bare} of {hints} hints have no reason")
    assert bare <= hints / 5


def test_a_proven_win_comes_within_its_plies_under_either_rule():
    checked = Counter()
    for seed in range(30):
        for position in list(random_game(random.Random(seed), ("draw", "boards")[seed % 2]))[-6:-1]:
            search = Search(GAME.view(position, None), position.mover)
            search.run(60, 150, hurry=False)
            if (line := search.lines(1)[0]).is_proven:
                within = (line.plies + 1) // 2 if line.chance == 1 else UNLIMITED
                assert Solver().wins(position, line.moves[0], within) == (line.chance == 1)
                checked[position.tiebreak, line.chance] += 1
    assert len(checked) == 6


def test_each_puzzle_has_one_winning_move_and_its_depth(monkeypatch):
    # Another network or processor may take longer over a proof than the one that found it.
    monkeypatch.setattr("training.puzzles.SIMULATIONS", 50_000)
    texts = list(depths())
    assert len(texts) == 300 and list(depths().values()) == sorted(depths().values())
    for text in texts if os.environ.get("PARLOUR_ALL_PUZZLES") else texts[::15]:
        position, solver = position_of_puzzle(text), Solver()
        assert solver.winning_moves(position, UNLIMITED) == [only_winning_move(position)]
        assert solver.depth(position, 9) == depths()[text]
