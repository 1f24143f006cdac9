"""Those who can play a match of ultimate tic-tac-toe, each with so much CPU time for a move."""

import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import Protocol, cast

from benchmarks.plain_search import engine as plain
from parlour_protocol import requests
from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import Move
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate import TreeSearcher
from parlour_server.ai.ultimate.engine import Engine, warm_engine
from parlour_server.ai.ultimate.network import WEIGHTS_FILE, load_weights
from parlour_server.ai.ultimate.tree import Tuning
from parlour_server.games.board import line_in, marked
from parlour_server.games.ultimate import BigBoard, Ultimate

GAME = Ultimate()


class Contestant(Protocol):
    def choose(self, moves: Sequence[Move]) -> Move: ...


def position_after(moves: Sequence[Move]) -> BigBoard:
    position = BigBoard()
    for move in moves:
        position, _ = GAME.play(position, move)
    return position


class Level:
    """`changes` may name other `weights`, or set a field of the search's `Tuning`."""

    def __init__(self, level: str, seconds: float, seed: int, changes: dict[str, str]) -> None:
        warm_engine()
        self._mind = Mind(cast(requests.Level, level), Random(seed), seconds)
        weights = load_weights(Path(changes.pop("weights", WEIGHTS_FILE)))
        self._engine = Engine(weights, time.thread_time)
        self._engine.tuning = Tuning(**{name: float(value) for name, value in changes.items()})

    def choose(self, moves: Sequence[Move]) -> Move:
        position = position_after(moves)
        return self._engine.choose(GAME.view(position, None), position.mover, self._mind)


class PlainSearch:
    def __init__(self, seconds: float, seed: int) -> None:
        self._seconds, self._random = seconds, Random(seed)
        plain.warm_up()

    def choose(self, moves: Sequence[Move]) -> Move:
        position = position_after(moves)
        search = plain.Search(
            GAME.view(position, None), position.mover, self._random.getrandbits(62)
        )
        search.run(self._seconds, clock=time.thread_time)
        return search.best_move()


class Chancer:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, moves: Sequence[Move]) -> Move:
        return TreeSearcher().any_move(GAME.view(position_after(moves), None), self._random)


class Beginner(Chancer):
    """Takes a small board when it can, blocks one when it must, and looks no further."""

    def choose(self, moves: Sequence[Move]) -> Move:
        position = position_after(moves)
        for mark in (MARKS[position.mover], MARKS[1 - position.mover]):
            for board, cell in product(position.open_boards(), range(1, 10)):
                grid = position.boards[board - 1]
                if grid[cell - 1] == EMPTY and line_in(marked(grid, cell, mark)):
                    return Move(board, cell)
        return super().choose(moves)


def contestant(spec: str, seed: int) -> Contestant:
    player, *changes = spec.split(",")
    name, _, milliseconds = player.partition(":")
    seconds = float(milliseconds or 1000) / 1000
    if name == "openspiel":
        from benchmarks.open_spiel_bot import OpenSpielBot

        return OpenSpielBot(seconds, seed)
    if name == "plain":
        return PlainSearch(seconds, seed)
    if name == "beginner":
        return Beginner(seed)
    return Level(name, seconds, seed, dict(change.split("=") for change in changes))
