"""The first release's engine, asked for moves in JSON. Its source must be first on the path."""

import json
import sys
import time
from importlib import import_module
from random import Random
from typing import Any

from msgspec import convert

from parlour_protocol.games.ultimate import View
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate import bitboard as bits
from parlour_server.ai.ultimate.compiled import inlined


def teach_it_the_boards_rule() -> None:
    """Its search then ends and proves games by that rule. Its network is as it was."""
    play, count, won, mover = bits.play, bits.COUNT, bits.WON, bits.MOVER

    def play_by_boards(position: Any, board: int, cell: int) -> int:
        side, result = position[mover], play(position, board, cell)
        mine, theirs = count[position[won + side]], count[position[won + 1 - side]]
        if result == bits.DRAWS and mine != theirs:
            return bits.WINS if mine > theirs else bits.LOSES
        return result

    tree: Any = import_module("parlour_server.ai.ultimate.tree")
    tree.play, tree.is_dead_draw = inlined(play_by_boards), inlined(lambda _: False)
    tree.simulate._cache = import_module("numba.core.caching").NullCache()


if __name__ == "__main__":
    if sys.argv[1] == "boards":
        teach_it_the_boards_rule()
    from parlour_server.ai.ultimate.engine import Engine, warm_engine

    warm_engine()
    engine, random = Engine(clock=time.thread_time), Random(0)
    for view, seat, seconds in map(json.loads, sys.stdin):
        move = engine.choose(convert(view, View), seat, Mind("hard", random, seconds))
        print([move.board, move.cell], flush=True)
