"""Why a move is good, in words that can be checked against the rules."""

from collections.abc import Iterator
from typing import Literal

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import Move
from parlour_server.games.nine_places import LINES, line_in, marked
from parlour_server.games.ultimate import GAME, BigBoard

Kind = Literal[
    "wins_game", "wins_board", "saves_board", "big_threat", "big_block", "board_threat",
    "harmless", "no_free_move", "no_threat",
]  # fmt: skip


def _has_winning_cell(grid: str, mark: str) -> bool:
    return any(
        line_in(marked(grid, cell, mark)) for cell in range(1, 10) if grid[cell - 1] == EMPTY
    )


def _threats(big: str, mark: str) -> set[int]:
    return {b for b in range(1, 10) if big[b - 1] == EMPTY and line_in(marked(big, b, mark))}


def _can_take_a_board(position: BigBoard) -> bool:
    return any(
        _has_winning_cell(position.boards[b - 1], MARKS[position.mover])
        for b in position.open_boards()
    )


def _pairs(grid: str, mark: str) -> int:
    marks = ([grid[cell - 1] for cell in line] for line in LINES)
    return sum(line.count(mark) == 2 and EMPTY in line for line in marks)


def _can_threaten(position: BigBoard) -> bool:
    mark = MARKS[position.mover]
    grids = ((position.boards[move.board - 1], move.cell) for move in GAME.legal_moves(position))
    return any(_pairs(marked(grid, cell, mark), mark) > _pairs(grid, mark) for grid, cell in grids)


def reasons(position: BigBoard, move: Move) -> Iterator[tuple[Kind, str]]:
    """The weightiest first. One about where it sends is given only if some move does worse."""
    me, them = MARKS[position.mover], MARKS[1 - position.mover]
    after, grid = GAME.play(position, move)[0], position.boards[move.board - 1]
    if after.outcome:
        if position.mover in after.outcome.winners:
            yield "wins_game", "wins the game"
        return
    others = [GAME.play(position, other)[0] for other in GAME.legal_moves(position)]
    if after.big[move.board - 1] == me:
        yield "wins_board", "wins that board"
    elif line_in(marked(grid, move.cell, them)):
        yield "saves_board", f"blocks {them}'s line in that board"
    if _threats(after.big, me) - _threats(position.big, me):
        yield "big_threat", "makes two in a row on the big board"
    if _threats(position.big, them) - _threats(after.big, them):
        yield "big_block", f"stops {them}'s line on the big board"
    grid_after = after.boards[move.board - 1]
    if after.big[move.board - 1] == EMPTY and _pairs(grid_after, me) > _pairs(grid, me):
        yield "board_threat", "threatens to win that board"
    if not _can_take_a_board(after) and any(map(_can_take_a_board, others)):
        yield "harmless", f"sends {them} where they can win no board"
    elif len(after.open_boards()) == 1 and any(len(other.open_boards()) > 1 for other in others):
        yield "no_free_move", f"denies {them} a free move"
    elif not (_can_threaten(after) or _can_take_a_board(after)) and any(map(_can_threaten, others)):
        yield "no_threat", f"sends {them} where they can make no threat"
