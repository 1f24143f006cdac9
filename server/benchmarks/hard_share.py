"""The simulations behind a hard move against a person, alone and beside 96 games between AIs."""

import asyncio
from statistics import median
from typing import Any

from parlour_protocol.games.ultimate import View
from parlour_server.ai.opponent import Mind
from parlour_server.ai.thinker import Thinker
from parlour_server.ai.ultimate import TreeSearcher
from parlour_server.ai.ultimate.search import Search
from parlour_server.games.ultimate import GAME, BigBoard
from parlour_server.process import favour_the_event_loop

GAMES, MOVES = 96, 9
START = GAME.view(BigBoard(), None)


class Counter(TreeSearcher):
    def choose(self, view: View, seat: int, mind: Mind) -> Any:
        """In place of the move, the simulations that it took."""
        search = Search(view, seat)
        search.run(mind.seconds, None, mind.stop)
        return search.simulations


async def main() -> None:
    favour_the_event_loop()
    thinker, counter = Thinker(), Counter()
    counter.prepare()

    async def simulations() -> int:
        found: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        thinker.search(counter, START, 0, "hard", found.set_result)
        return await found

    def play_on(_: object = None) -> None:
        thinker.search(counter, START, 0, "hard", play_on, owner="a guest")

    alone = median([await simulations() for _ in range(MOVES)])
    for _ in range(GAMES):
        play_on()
    beside = median([await simulations() for _ in range(MOVES)])
    thinker.close()
    print(f"{beside:,} simulations beside {GAMES} games, {alone:,} alone: {beside / alone:.0%}")


if __name__ == "__main__":
    asyncio.run(main())
