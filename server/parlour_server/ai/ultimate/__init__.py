"""The ultimate tic-tac-toe opponent. The engine, and numba with it, loads when first needed."""

import logging
from functools import cache
from importlib.util import find_spec
from random import Random
from typing import TYPE_CHECKING

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.opponent import Analyst, Judgement, Mind, Searcher
from parlour_server.ai.ultimate.simple import SimpleEngine
from parlour_server.games.board import line_in, marked

if TYPE_CHECKING:
    from parlour_server.ai.ultimate.engine import Engine

log = logging.getLogger("parlour")

WEAKER = "Ultimate's AI is weaker than usual here: its engine needs numba, which {}."


@cache
def _has_numba() -> bool:
    return find_spec("numba") is not None


class TreeSearcher(Searcher[View, Move], Analyst[View, Move]):
    _has_failed = False

    def prepare(self) -> None:
        self._engine()

    def handicap(self) -> str | None:
        if self._has_failed:
            return WEAKER.format("failed to start it")
        return None if _has_numba() else WEAKER.format("is not installed")

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        return self._engine().choose(view, seat, mind)

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        return self._engine().judge(view, seat, mind)

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        best = self.judge(view, seat, mind)
        grid, cell = view.boards[best.move.board - 1], best.move.cell
        if line_in(marked(grid, cell, MARKS[seat])):
            deed = "It wins that board"
        elif line_in(marked(grid, cell, MARKS[1 - seat])):
            deed = f"It blocks {MARKS[1 - seat]} in that board"
        else:
            deed = "It came out best in the search"
        certain = {1.0: "the game is won by force", 0.0: "the game is lost against the best play"}
        prospect = certain.get(best.chance, f"your chances are then about {best.chance:.0%}")
        return best.move, f"{deed}, and {prospect}. {self.handicap() or ''}".strip()

    def any_move(self, view: View, random: Random) -> Move:
        board = random.choice(view.open)
        cells = [cell for cell, mark in enumerate(view.boards[board - 1], 1) if mark == EMPTY]
        return Move(board, random.choice(cells))

    def _engine(self) -> "Engine | SimpleEngine":
        if not self.handicap():
            try:
                from parlour_server.ai.ultimate.engine import warm_engine

                return warm_engine()
            except Exception as error:
                self._has_failed = True
                log.error("%s (%r)", self.handicap(), error)
        return SimpleEngine()


OPPONENT = TreeSearcher()
