import random
from collections import Counter
from functools import cache

import pytest

from parlour_protocol.games.tictactoe import Move
from parlour_server.ai.opponent import Mind
from parlour_server.ai.tictactoe import PLIES, Minimax, best_cells, empty_cells
from parlour_server.games.tictactoe import Grid, TicTacToe

GAME = TicTacToe()


def endings(level, side):
    """Every ending that can come of any choice of the AI's, against every line of play."""

    @cache
    def reach(grid):
        if grid.outcome:
            return {grid.outcome.winners}
        cells = empty_cells(grid.cells)
        if grid.mover == side:
            cells = {c for plies in PLIES[level] for c in best_cells(grid.cells, side, plies)}
        return set().union(*(reach(GAME.play(grid, Move(cell))[0]) for cell in cells))

    return reach(Grid())


@pytest.mark.parametrize("side", [0, 1])
def test_hard_never_loses_and_the_others_can(side):
    assert endings("hard", side) == {(side,), ()}
    assert (1 - side,) in endings("normal", side)
    assert (1 - side,) in endings("easy", side)


def test_hard_takes_the_quickest_win():
    # Cells 4 and 5 win too, but later.
    assert best_cells("XX....OO.", 0) == [3]


def test_hard_varies_its_games():
    mind = Mind("hard", random.Random(1))
    assert len({Minimax().choose(GAME.view(Grid(), 0), 0, mind).cell for _ in range(40)}) > 5


@pytest.mark.parametrize("level", PLIES)
def test_every_level_takes_a_win_that_is_there(level):
    view, mind = GAME.view(Grid("XX.OO...."), 0), Mind(level, random.Random(0))
    assert {Minimax().choose(view, 0, mind).cell for _ in range(20)} == {3}


def test_normal_beats_easy():
    wins, dice = Counter(), random.Random(0)
    for game in range(200):
        levels, grid = ["easy", "normal"][:: 1 if game % 2 else -1], Grid()
        while not grid.outcome:
            mind = Mind(levels[grid.mover], dice)
            grid, _ = GAME.play(grid, Minimax().choose(GAME.view(grid, None), grid.mover, mind))
        wins.update(levels[seat] for seat in grid.outcome.winners)
    assert wins["normal"] > 3 * wins["easy"]
