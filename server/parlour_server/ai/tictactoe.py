"""Tic-tac-toe by minimax. The weaker levels are the same search, looking less far."""

from collections.abc import Iterator
from functools import cache

from parlour_protocol.games.tictactoe import EMPTY, MARKS, Move, View
from parlour_server.ai.opponent import NO_SIMPLE_REASON, Analyst, Judgement, Line, Mind
from parlour_server.games.nine_places import LINES, line_in, marked

# One ply takes a win, two also block one, and nine see the whole game.
PLIES = {"easy": (1, 2), "normal": (2, 4), "hard": (9,)}


def empty_cells(grid: str) -> list[int]:
    return [cell for cell, mark in enumerate(grid, 1) if mark == EMPTY]


@cache
def worth(grid: str, seat: int, cell: int, plies: int = 9) -> int:
    """Above zero if the move wins, below if it loses; the sooner, the further from zero."""
    after = marked(grid, cell, MARKS[seat])
    replies = empty_cells(after)
    if line_in(after):
        return 1 + len(replies)
    if not replies or plies == 1:
        return 0
    return -max(worth(after, 1 - seat, reply, min(plies - 1, len(replies))) for reply in replies)


def best_cells(grid: str, seat: int, plies: int = 9) -> list[int]:
    worths = {cell: worth(grid, seat, cell, plies) for cell in empty_cells(grid)}
    return [cell for cell in worths if worths[cell] == max(worths.values())]


def _line(grid: str, seat: int, cell: int) -> Line[Move]:
    value, moves = worth(grid, seat, cell), [Move(cell)]
    while not line_in(grid := marked(grid, moves[-1].cell, MARKS[seat])) and EMPTY in grid:
        seat = 1 - seat
        moves.append(Move(best_cells(grid, seat)[0]))
    return Line(
        tuple(moves), float(value > 0) if value else 0.5, True, len(moves) if value else None
    )


def _winning_cells(grid: str, seat: int) -> list[int]:
    return [cell for cell in empty_cells(grid) if line_in(marked(grid, cell, MARKS[seat]))]


class Minimax(Analyst[View, Move]):
    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        plies = mind.random.choice(PLIES[mind.level])
        return Move(mind.random.choice(best_cells(view.board, seat, plies)))

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        # Among equal moves the one in most lines, which is the easiest to learn from.
        cell = max(best_cells(view.board, seat), key=lambda c: sum(c in line for line in LINES))
        value = worth(view.board, seat, cell)
        return Judgement(Move(cell), 1 if value > 0 else 0 if value < 0 else 0.5)

    def lines(self, view: View, seat: int, mind: Mind) -> Iterator[list[Line[Move]]]:
        cells = sorted(
            empty_cells(view.board), key=lambda cell: sum(cell in line for line in LINES)
        )
        cells.sort(key=lambda cell: worth(view.board, seat, cell))
        yield [_line(view.board, seat, cell) for cell in reversed(cells[-3:])]

    def shows(self, view: View, seat: int, move: Move) -> list[Move]:
        mine = marked(view.board, move.cell, MARKS[seat])
        threats = [] if line_in(mine) else _winning_cells(mine, seat)
        return list(map(Move, threats)) if len(threats) > 1 else []

    def compare(self, view: View, seat: int, played: Move, better: Move) -> tuple[str, list[Move]]:
        after, them = marked(view.board, played.cell, MARKS[seat]), MARKS[1 - seat]
        if better.cell in _winning_cells(view.board, seat):
            return "That would have made three in a row.", []
        if open_lines := _winning_cells(after, 1 - seat):
            return f"This leaves {them} three in a row.", list(map(Move, open_lines))
        if forks := self.shows(view, seat, better):
            return "That would have made two threats at once.", forks
        for cell in empty_cells(after):
            reply = marked(after, cell, them)
            if len(_winning_cells(reply, 1 - seat)) > 1 and not _winning_cells(reply, seat):
                return f"This lets {them} make two threats at once.", [Move(cell)]
        return NO_SIMPLE_REASON, []

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        best = self.judge(view, seat, mind)
        mine, theirs = (marked(view.board, best.move.cell, MARKS[s]) for s in (seat, 1 - seat))
        threats = len(_winning_cells(mine, seat))
        if line_in(mine):
            reason = "It makes three in a row."
        elif line_in(theirs):
            reason = f"It blocks {MARKS[1 - seat]}'s three in a row."
        elif best.chance == 1 and threats > 1:
            reason = "It threatens two lines at once, and only one can be blocked."
        elif best.chance == 1:
            reason = "It leads to a win, whatever the reply."
        elif best.chance:
            reason = "It keeps the draw in hand, and no move forces more."
        else:
            reason = "Every move loses to the best play, and this holds out longest."
        return best.move, reason


OPPONENT = Minimax()
