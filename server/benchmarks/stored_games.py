"""Starting, and asking about the past, with one stored game and with 100,000."""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.processes import SERVER, started
from parlour_client import Connection
from parlour_protocol import replies, requests
from parlour_server.core.storage.schema import FILE_NAME

GAMES = 100_000
PLAYERS = 2_000
TOKEN = "t" * 32
QUESTIONS: list[tuple[requests.Request, type[replies.Reply]]] = [
    (requests.History(), replies.History),
    (requests.Replay(1), replies.Replay),
    (requests.Review(1), replies.Review),
    (requests.Standings("tictactoe"), replies.Standings),
]


async def play_one(folder: str) -> None:
    async with (
        started(*SERVER, "--data", folder) as server,
        Connection(server.url, "Ann", token=TOKEN) as ann,
    ):
        await ann.create("tictactoe", seats=["me", "me"])
        for cell in "123546879":
            await ann.move({"cell": int(cell)})
        await ann.leave()


def multiply(folder: str) -> None:
    """Copy that game's rows, all into its player's own history."""

    def counting(last: int) -> str:
        return f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {last})"

    with closing(sqlite3.connect(Path(folder) / FILE_NAME)) as database:
        database.executescript(f"""
            {counting(GAMES)} INSERT INTO results SELECT i, result FROM n, results WHERE id = 1;
            {counting(GAMES)} INSERT INTO pages SELECT -i, first, page FROM n, pages WHERE room = 1;
            {counting(GAMES)} INSERT INTO played SELECT 1, i FROM n;
            {counting(PLAYERS)} INSERT INTO players SELECT i, 'P' || i, 'p' || i, NULL FROM n;
            {counting(PLAYERS)} INSERT INTO standings SELECT 'tictactoe', i, i, i, i, i FROM n;
        """)


async def measure(folder: str) -> str:
    began = time.perf_counter()
    async with started(*SERVER, "--data", folder) as server:
        figures = [
            f"ready in {time.perf_counter() - began:.2f} s with {server.memory() / 1e6:.0f} MB"
        ]
        async with Connection(server.url, "Ann", token=TOKEN) as ann:
            for request, answer in QUESTIONS:
                times = []
                for _ in range(21):
                    began = time.perf_counter()
                    await ann.ask(request, answer)
                    times.append(time.perf_counter() - began)
                figures.append(f"{answer.__name__.lower()} {1000 * median(times):.1f} ms")
    return ", ".join(figures)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        await play_one(folder)
        print("1 game:", await measure(folder))
        multiply(folder)
        print(f"{GAMES:,} games:", await measure(folder))


if __name__ == "__main__":
    asyncio.run(main())
