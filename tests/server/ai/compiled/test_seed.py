import asyncio
from contextlib import closing
from threading import Event

from parlour_server.ai.thinker import Thinker
from parlour_server.ai.ultimate import TreeSearcher
from parlour_server.games.ultimate import GAME, BigBoard


class SlowToLoad(TreeSearcher):
    """Its engine is not ready until someone waits for it."""

    def __init__(self):
        super().__init__()
        self.is_wanted = Event()

    def prepare(self):
        self.is_wanted.set()
        super().prepare()

    def _load(self):
        self.is_wanted.wait()
        super()._load()


async def test_a_seeded_game_is_the_same_while_the_engine_still_loads():
    async def opening(searcher):
        position = BigBoard()
        with closing(Thinker(seed=1)) as thinker:
            for _ in range(8):
                move, view = asyncio.Future(), GAME.view(position, None)
                thinker.search(searcher, view, position.mover, "normal", move.set_result)
                position = GAME.play(position, await move)[0]
        return position

    (ready := TreeSearcher()).prepare()
    assert await opening(SlowToLoad()) == await opening(ready)
