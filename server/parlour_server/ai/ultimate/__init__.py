"""The ultimate tic-tac-toe opponent. The engine, and numba with it, loads when first needed."""

from random import Random

from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.opponent import Analyst, Judgement, Mind, Searcher
from parlour_server.games.board import line_in, marked

# For each level, the simulations (None: as time allows) and the spread of its random errors.
LEVELS = {"easy": (1, 0.6), "normal": (30, 0.15), "hard": (None, 0.002)}


class TreeSearcher(Searcher[View, Move], Analyst[View, Move]):
    def prepare(self) -> None:
        from parlour_server.ai.ultimate import engine

        engine.warm_up()

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        return self._search(view, seat, mind, hurry=True).move

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        return self._search(view, seat, mind, hurry=False)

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
        return best.move, f"{deed}, and {prospect}."

    def _search(self, view: View, seat: int, mind: Mind, hurry: bool) -> Judgement[Move]:
        from parlour_server.ai.ultimate import engine

        engine.warm_up()
        search, (simulations, whim) = engine.Search(view, seat), LEVELS[mind.level]
        search.run(mind.seconds, simulations, mind.stop, hurry=hurry)
        return Judgement(search.best_move(mind.random, whim), search.chance())

    def any_move(self, view: View, random: Random) -> Move:
        board = random.choice(view.open)
        cells = [cell for cell, mark in enumerate(view.boards[board - 1], 1) if mark == EMPTY]
        return Move(board, random.choice(cells))
