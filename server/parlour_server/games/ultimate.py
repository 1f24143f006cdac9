"""Ultimate tic-tac-toe: the cell that is played names the board for the reply."""

from functools import lru_cache

from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import (
    ABOUT,
    ANYWHERE,
    BOARDS,
    DRAW,
    DRAWN,
    Closed,
    Marked,
    Move,
    Options,
    View,
)
from parlour_protocol.refusal import illegal
from parlour_server.games.board import BoardGame, Position
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Outcome, Turn, with_item
from parlour_server.games.nine_places import line_in, marked


class BigBoard(Position, frozen=True):
    boards: tuple[str, ...] = (EMPTY * 9,) * 9
    big: str = EMPTY * 9
    last: Move | None = None
    tiebreak: str = DRAW
    sent_to: int | None = None  # In a position that was set up, and so has no last move.

    def open_boards(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        target = self.last.cell if self.last else self.sent_to
        if target and self.big[target - 1] == EMPTY:
            return (target,)
        return tuple(board for board, mark in enumerate(self.big, 1) if mark == EMPTY)


def position_in(view: View, mover: int) -> BigBoard:
    target = view.open[0] if len(view.open) == 1 and not view.last else None
    outcome = outcome_of(view.big, view.tiebreak)
    return BigBoard(
        view.boards, view.big, view.last, view.tiebreak, target, mover=mover, outcome=outcome
    )


def standing(grid: str) -> str:
    """What a small board counts as in the big one."""
    if line := line_in(grid):
        return grid[line[0] - 1]
    return EMPTY if EMPTY in grid else DRAWN


def outcome_of(big: str, tiebreak: str) -> Outcome | None:
    if line := line_in(big):
        return Outcome((MARKS.index(big[line[0] - 1]),), "won")
    if EMPTY in big:
        return None
    x, o = map(big.count, MARKS)
    return Outcome((int(o > x),), "won") if tiebreak == BOARDS and x != o else Outcome((), "draw")


class Ultimate(BoardGame[Options, BigBoard, Move, View]):
    about = ABOUT
    options_type, state_type, move_type = Options, BigBoard, Move

    def start(self, options: Options, seats: int, chance: Chance) -> BigBoard:
        return BigBoard(tiebreak=options.tiebreak)

    def legal_moves(self, position: BigBoard) -> list[Move]:
        return [
            move
            for board in position.open_boards()
            for move in _moves_in(board, position.boards[board - 1])
        ]

    def play(self, position: BigBoard, move: Move) -> Turn[BigBoard]:
        board, cell, seat = move.board, move.cell, position.mover
        if not (1 <= board <= 9 and 1 <= cell <= 9):
            raise illegal("Boards and cells are numbered 1 to 9.")
        if position.big[board - 1] != EMPTY:
            raise illegal("That board is closed. Choose an open one.")
        if board not in position.open_boards():
            raise illegal("The last move sent you to another board. You must play there.")
        if position.boards[board - 1][cell - 1] != EMPTY:
            raise illegal("That cell is taken. Choose an empty one.")

        grid = marked(position.boards[board - 1], cell, MARKS[seat])
        boards = with_item(position.boards, board - 1, grid)
        big, outcome = marked(position.big, board, standing(grid)), None
        events: list[Event] = [Marked(seat, board, cell)]
        if big != position.big:
            events.append(Closed(board, big[board - 1]))
            outcome = outcome_of(big, position.tiebreak)
        return BigBoard(
            boards, big, move, position.tiebreak, mover=1 - seat, outcome=outcome
        ), events

    def view(self, state: BigBoard, seat: int | None) -> View:
        open_boards = state.open_boards()
        sends = tuple(_sends(state, board) for board in open_boards)
        line = line_in(state.big)
        return View(state.boards, state.big, open_boards, sends, state.last, line, state.tiebreak)


@lru_cache(4096)
def _moves_in(board: int, grid: str) -> tuple[Move, ...]:
    return tuple(Move(board, cell) for cell, mark in enumerate(grid, 1) if mark == EMPTY)


def _sends(position: BigBoard, board: int) -> str:
    grid = position.boards[board - 1]
    # Only the cell that names its own board can close the board that it sends to.
    big = marked(position.big, board, standing(marked(grid, board, MARKS[position.mover])))
    targets = (str(cell) if mark == EMPTY else ANYWHERE for cell, mark in enumerate(big, 1))
    return "".join(t if mark == EMPTY else EMPTY for t, mark in zip(targets, grid, strict=True))


GAME = Ultimate()
