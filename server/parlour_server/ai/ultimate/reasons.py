"""Why a move is good or bad, in words that can be checked against the rules."""

from collections.abc import Iterator
from typing import Literal

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import Move
from parlour_server.games.nine_places import LINES, line_in, marked
from parlour_server.games.ultimate import GAME, BigBoard

Kind = Literal[
    "wins_game", "wins_board", "saves_board", "big_threat", "big_block", "board_threat",
    "harmless", "no_free_move", "no_threat", "two_threats",
]  # fmt: skip


def _winning_cells(grid: str, mark: str) -> list[int]:
    return [c for c in range(1, 10) if grid[c - 1] == EMPTY and line_in(marked(grid, c, mark))]


def _threats(big: str, mark: str) -> set[int]:
    return {b for b in range(1, 10) if big[b - 1] == EMPTY and line_in(marked(big, b, mark))}


def _board_winners(position: BigBoard) -> list[Move]:
    mark, boards = MARKS[position.mover], position.open_boards()
    return [Move(b, cell) for b in boards for cell in _winning_cells(position.boards[b - 1], mark)]


def _can_take_a_board(position: BigBoard) -> bool:
    return bool(_board_winners(position))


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
    if len(threats := new_threats(position, move)) > 1:
        yield "two_threats", "makes two threats in that board"
    elif threats:
        yield "board_threat", "threatens to win that board"
    if not _can_take_a_board(after) and any(map(_can_take_a_board, others)):
        yield "harmless", f"sends {them} where they can win no board"
    elif len(after.open_boards()) == 1 and any(len(other.open_boards()) > 1 for other in others):
        yield "no_free_move", f"denies {them} a free move"
    elif not (_can_threaten(after) or _can_take_a_board(after)) and any(map(_can_threaten, others)):
        yield "no_threat", f"sends {them} where they can make no threat"


def new_threats(position: BigBoard, move: Move) -> list[Move]:
    """The cells at which the mover could win that board after this move, and could not before."""
    grid, mark = position.boards[move.board - 1], MARKS[position.mover]
    if line_in(after := marked(grid, move.cell, mark)):
        return []
    return [
        Move(move.board, c)
        for c in _winning_cells(after, mark)
        if c not in _winning_cells(grid, mark)
    ]


def fault(position: BigBoard, played: Move, better: Move) -> tuple[str, list[Move]] | None:
    """What the played move allows and the better one does not, with the replies that show it."""
    them, mark = 1 - position.mover, MARKS[1 - position.mover]
    after, instead = (GAME.play(position, move)[0] for move in (played, better))

    def game_winners(at: BigBoard) -> list[Move]:
        outcomes = ((move, GAME.play(at, move)[0].outcome) for move in _board_winners(at))
        return [move for move, outcome in outcomes if outcome and them in outcome.winners]

    if (replies := game_winners(after)) and not game_winners(instead):
        return f"lets {mark} win the game", replies
    if (replies := _board_winners(after)) and not _board_winners(instead):
        how = "a free move, and a board to win with it" if after.open_boards()[1:] else ""
        return (
            f"gives {mark} {how}" if how else f"sends {mark} to a board that they can win",
            replies,
        )
    if after.open_boards()[1:] and not instead.open_boards()[1:]:
        return f"gives {mark} a free move", []
    return None
