"""OpenSpiel's C++ MCTSBot, as a yardstick for the ultimate tic-tac-toe engine."""

import time
from collections.abc import Sequence
from typing import Any

import pyspiel

from parlour_protocol.games.ultimate import Move

GAME = pyspiel.load_game("ultimate_tic_tac_toe")


def wants_board(state: Any) -> bool:
    """There a free move is two actions by one player: the board, then the cell."""
    return bool(state.action_to_string(state.legal_actions()[0]).startswith("Choose"))


def state_after(moves: Sequence[Move]) -> Any:
    state = GAME.new_initial_state()
    for move in moves:
        if wants_board(state):
            state.apply_action(move.board - 1)
        state.apply_action(move.cell - 1)
    return state


def bot(simulations: int, seed: int) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(GAME, evaluator, 1.4, simulations, 1000, True, seed, False)


def simulations_a_second(moves: Sequence[Move] = (), simulations: int = 50_000) -> float:
    state, started = state_after(moves), time.thread_time()
    done: int = bot(simulations, 1).mcts_search(state).explore_count
    return done / (time.thread_time() - started)


class OpenSpielBot:
    """It counts simulations, not time, so each search is sized by the rate of the one before."""

    def __init__(self, seconds: float, seed: int) -> None:
        self._seconds, self._seed = seconds, seed
        self._rate = simulations_a_second(simulations=500)

    def choose(self, moves: Sequence[Move]) -> Move:
        state, started = state_after(moves), time.thread_time()
        root = bot(max(2, int(self._rate * self._seconds)), self._seed).mcts_search(state)
        self._rate = root.explore_count / (time.thread_time() - started)
        best = root.best_child()
        if not wants_board(state):
            return Move(moves[-1].cell, best.action + 1)
        state.apply_action(best.action)
        cell = best.best_child().action if best.children else state.legal_actions()[0]
        return Move(best.action + 1, cell + 1)
