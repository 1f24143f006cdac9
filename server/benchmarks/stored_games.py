"""A club with 2,000 players and 200,000 games: what a question takes, and how long others wait."""

import asyncio
import random
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.pairs import Pair, seated
from benchmarks.processes import SERVER, started
from parlour_client import Connection
from parlour_protocol import replies, requests
from parlour_server.core.storage.schema import FILE_NAME
from parlour_server.results.model.scores import Score
from parlour_system.folders import read_host_key

GAMES, PLAYERS, TIMES = 200_000, 2_000, 5
TOKEN, PIN = "t" * 32, "2468"


async def play_one(folder: str) -> None:
    async with (
        started(*SERVER, "--data", folder) as server,
        Connection(server.url, "Ann", token=TOKEN) as ann,
    ):
        await ann.create("tictactoe", seats=["me", "me"])
        for cell in "123546879":
            await ann.move({"cell": int(cell)})
        await ann.leave()
        await ann.set_pin(PIN)


def multiply(folder: str) -> None:
    """Copies that game into its player's history, and scores each copy between two others."""

    def counting(last: int) -> str:
        return f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {last})"

    dice, scores = random.Random(0), list[Score]()
    for id in range(2, GAMES + 1):
        winner, loser = dice.sample(range(1, PLAYERS + 1), 2)
        for player, rival, won in (winner, loser, 1), (loser, winner, 0):
            tally = won, 1 - won, 0, 2 * won
            scores.append(Score(id, id, player, "tictactoe", *tally, True, rival, True, None))
    with closing(sqlite3.connect(Path(folder) / FILE_NAME)) as database, database:
        database.executescript(f"""
            {counting(GAMES)} INSERT INTO results SELECT i, result FROM n, results WHERE id = 1;
            {counting(GAMES)} INSERT INTO pages SELECT -i, first, page FROM n, pages WHERE room = 1;
            {counting(GAMES)} INSERT INTO played SELECT 1, i FROM n;
            {counting(PLAYERS)} INSERT INTO players (id, name, name_key)
                SELECT i, 'M' || i, 'm' || i FROM n;
            {counting(PLAYERS)} INSERT INTO standings SELECT 'tictactoe', i, i, i, i, i FROM n;
            INSERT INTO seasons VALUES (1, 'All', 0, NULL);
        """)
        database.executemany(f"INSERT INTO scores VALUES ({'?, ' * 11}?)", scores)


async def timed(pair: Pair, ask: Callable[[], Awaitable[object]]) -> str:
    """The median of its own time, and of the longest move that another room made meanwhile."""

    async def answered() -> float:
        began = time.perf_counter()
        await ask()
        return time.perf_counter() - began

    own, others = [], []
    for _ in range(TIMES):
        asking, moves = asyncio.create_task(answered()), [await pair.move()]
        while not asking.done():
            await asyncio.sleep(0.002)
            moves.append(await pair.move())
        own.append(await asking)
        others.append(max(moves))
    return (
        f"{1000 * median(own):.0f} ms; another room's longest move {1000 * median(others):.0f} ms"
    )


async def measure(folder: str) -> None:
    began, merged = time.perf_counter(), count(3)
    async with started(*SERVER, "--data", folder) as server:
        print(f"Ready in {time.perf_counter() - began:.2f} s with {server.memory() / 1e6:.0f} MB")
        key = read_host_key(Path(folder))

        async def give_pin() -> None:
            async with Connection(server.url, "Ann", pin=PIN):
                pass

        async with seated(server.url, 1) as (pair,):
            async with Connection(server.url, "Ann", token=TOKEN, host_key=key) as ann:
                questions: dict[str, Callable[[], Awaitable[object]]] = {
                    "Nothing, for 0.3 s": partial(asyncio.sleep, 0.3),
                    "History": ann.history,
                    "A replay": partial(ann.ask, requests.Replay(1), replies.Replay),
                    "A game's standings": partial(ann.standings, "tictactoe"),
                    "A season's table": partial(ann.standings, season=1),
                    "A player's page": partial(ann.player, "M2"),
                    "The roster": ann.roster,
                    "A merge": lambda: ann.moderate("merge", f"M{next(merged)}", to="M2"),
                }
                for name, ask in questions.items():
                    print(f"{name}: {await timed(pair, ask)}", flush=True)
            print(f"Coming in by a PIN: {await timed(pair, give_pin)}")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        await play_one(folder)
        multiply(folder)
        await measure(folder)


if __name__ == "__main__":
    asyncio.run(main())
