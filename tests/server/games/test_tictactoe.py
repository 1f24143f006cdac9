from collections import Counter
from functools import cache

import pytest

from parlour_protocol.games.tictactoe import Move
from parlour_protocol.refusal import Refusal
from parlour_server.games.tictactoe import Grid, TicTacToe

GAME = TicTacToe()


def after(*cells):
    grid = Grid()
    for cell in cells:
        grid, _ = GAME.play(grid, Move(cell))
    return grid


def test_the_known_counts_of_positions_and_games():
    positions = set()

    @cache
    def results(grid):
        positions.add(grid.cells)
        if grid.outcome:
            return Counter([grid.outcome.winners])
        moves = [Move(cell) for cell in range(1, 10) if grid.cells[cell - 1] == "."]
        return sum((results(GAME.play(grid, move)[0]) for move in moves), Counter())

    games = results(Grid())
    assert len(positions) == 5_478
    assert games == {(0,): 131_184, (1,): 77_904, (): 46_080}
    assert games.total() == 255_168


def test_the_view_marks_the_last_move_and_the_winning_line():
    view = GAME.view(after(3, 1, 7, 2, 5), None)
    assert (view.board, view.last, view.line) == ("OOX.X.X..", 5, (3, 5, 7))


@pytest.mark.parametrize(
    ("seat", "cell", "code"),
    [
        (1, 5, "illegal_move"),
        (1, 0, "illegal_move"),
        (1, 10, "illegal_move"),
        (0, 1, "not_your_turn"),
    ],
)
def test_refusals(seat, cell, code):
    with pytest.raises(Refusal) as caught:
        GAME.apply(after(5), seat, Move(cell), None)
    assert caught.value.code == code
