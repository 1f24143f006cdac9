"""The ultimate tic-tac-toe opponent. The engine, and numba with it, loads when first needed."""

from random import Random

from parlour_protocol.games.tictactoe import EMPTY
from parlour_protocol.games.ultimate import Move, View
from parlour_server.ai.opponent import Mind, Searcher

SIMULATIONS = {"easy": 10, "normal": 1_500, "hard": None}


class TreeSearcher(Searcher[View, Move]):
    def prepare(self) -> None:
        from parlour_server.ai.ultimate import engine

        engine.warm_up()

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        from parlour_server.ai.ultimate import engine

        engine.warm_up()
        search = engine.Search(view, seat, mind.random.getrandbits(62))
        search.run(mind.seconds, SIMULATIONS[mind.level], mind.stop)
        return search.best_move()

    def any_move(self, view: View, random: Random) -> Move:
        board = random.choice(view.open)
        cells = [cell for cell, mark in enumerate(view.boards[board - 1], 1) if mark == EMPTY]
        return Move(board, random.choice(cells))
