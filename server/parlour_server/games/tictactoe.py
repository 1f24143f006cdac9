"""Tic-tac-toe: X begins, three in a row wins, a full board draws."""

from parlour_protocol.games.tictactoe import ABOUT, EMPTY, MARKS, Marked, Move, Options, View
from parlour_protocol.refusal import illegal
from parlour_server.games.board import BoardGame, Position
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Outcome, Turn
from parlour_server.games.nine_places import line_in, marked


class Grid(Position, frozen=True):
    cells: str = EMPTY * 9
    last: int | None = None


def grid_of(cells: str, last: int | None = None) -> Grid:
    outcome = None
    if line := line_in(cells):
        outcome = Outcome((MARKS.index(cells[line[0] - 1]),), "won")
    elif EMPTY not in cells:
        outcome = Outcome((), "draw")
    return Grid(cells, last, mover=1 - cells.count(EMPTY) % 2, outcome=outcome)


class TicTacToe(BoardGame[Options, Grid, Move, View]):
    about = ABOUT
    options_type, state_type, move_type = Options, Grid, Move

    def start(self, options: Options, seats: int, chance: Chance) -> Grid:
        return Grid()

    def legal_moves(self, position: Grid) -> list[Move]:
        cells = "" if position.outcome else position.cells
        return [Move(cell) for cell, mark in enumerate(cells, 1) if mark == EMPTY]

    def play(self, position: Grid, move: Move) -> Turn[Grid]:
        cell, seat = move.cell, position.mover
        if not 1 <= cell <= 9:
            raise illegal("The cells are numbered 1 to 9.")
        if position.cells[cell - 1] != EMPTY:
            raise illegal("That cell is taken. Choose an empty one.")
        return grid_of(marked(position.cells, cell, MARKS[seat]), cell), [Marked(seat, cell)]

    def view(self, state: Grid, seat: int | None) -> View:
        return View(state.cells, state.last, line_in(state.cells) if state.outcome else ())


GAME = TicTacToe()
