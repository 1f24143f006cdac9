"""The book's later plies: a tree of long searches along the lines that strong play reaches.

Both sides are taken to err a little, so a line in which the opponent has only one good move comes
out better than one with several.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from operator import mul
from random import Random

from parlour_protocol.games.ultimate import Move
from parlour_server.ai.ultimate.book import entry_of
from parlour_server.ai.ultimate.engine import BROAD
from parlour_server.ai.ultimate.search import Search
from parlour_server.ai.ultimate.symmetry import SYMMETRIES
from parlour_server.games.ultimate import GAME, BigBoard

ERROR = 0.015  # A move that is worse by so much is played e times less often.
AT_ONCE = 4


@dataclass
class Searched:
    position: BigBoard
    merits: dict[Move, float]
    next: dict[Move, str]  # The key of the position after each move.

    def odds(self) -> list[float]:
        best = max(self.merits.values())
        return [math.exp((merit - best) / ERROR) for merit in self.merits.values()]

    def worth(self) -> float:
        total: float = sum(map(mul, odds := self.odds(), self.merits.values()))
        return total / sum(odds)


def key_of(position: BigBoard) -> str:
    return min(entry_of(GAME.view(position, None), symmetry) for symmetry in SYMMETRIES)


def searched(position: BigBoard, simulations: int) -> Searched:
    search = Search(GAME.view(position, None), position.mover)
    search.tuning = BROAD
    search.drop_mirror_images()
    search.run(math.inf, simulations)
    merits = {move: float(merit) for move, merit in search.merits().items()}
    return Searched(position, merits, {m: key_of(GAME.play(position, m)[0]) for m in merits})


def grow(start: BigBoard, size: int, simulations: int) -> dict[str, Searched]:
    tree, dice = {key_of(start): searched(start, simulations)}, Random(0)

    def unsearched() -> BigBoard:
        at = tree[key_of(start)]
        while True:
            (move,) = dice.choices(list(at.merits), at.odds())
            if at.next[move] not in tree:
                return GAME.play(at.position, move)[0]
            at = tree[at.next[move]]

    with ThreadPoolExecutor(AT_ONCE) as pool:
        while len(tree) < size:
            new = {key_of(each): each for each in (unsearched() for _ in range(AT_ONCE))}
            tree |= zip(
                new, pool.map(partial(searched, simulations=simulations), new.values()), strict=True
            )
            for each in sorted(tree.values(), key=lambda e: "".join(e.position.boards).count(".")):
                each.merits |= {
                    m: -tree[key].worth() for m, key in each.next.items() if key in tree
                }
    return tree


def entries(start: BigBoard, size: int, simulations: int) -> dict[str, list[list[int]]]:
    """For each position that was looked beyond, which a live search has no time for."""
    tree, book = grow(start, size, simulations), {}
    for each in tree.values():
        if tree.keys() & each.next.values():
            best = max(each.merits, key=each.merits.__getitem__)
            book[entry_of(GAME.view(each.position, None), SYMMETRIES[0])] = [
                [best.board, best.cell]
            ]
    return book
