"""Bots play a tic-tac-toe round robin flat out, while another room's moves are timed."""

import asyncio
import gc
import multiprocessing
import random
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import msgpack
import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks.pairs import arrive, ask, paced, seated
from benchmarks.processes import SERVER, percentile, started

FIELDS = (16, 32, 64)


async def _play(bot: ClientConnection) -> tuple[int, int]:
    """Returns the bytes that it was sent: in all, and of the tournament's table."""
    chance, received, tables = random.Random(0), 0, 0
    while True:
        frame = await bot.recv(decode=False)
        message: dict[str, Any] = msgpack.unpackb(frame)
        assert message["type"] != "error", message
        received += len(frame)
        if message["type"] == "tournament":
            tables += len(frame)
            if message["status"] == "over":
                return received, tables
        elif message["type"] == "state" and message["you"] in message["to_act"]:
            cells = [cell for cell, mark in enumerate(message["view"]["board"], 1) if mark == "."]
            move = {"room": message["room"], "move": {"cell": chance.choice(cells)}}
            await bot.send(msgpack.packb({"type": "move", "n": message["acted"], **move}))


async def _hold(url: str, field: int) -> tuple[float, int, int]:
    bots = [await arrive(url, f"Bot {number}") for number in range(field)]
    await ask(bots[0], type="organise", game="tictactoe", format="round_robin")
    for bot in bots:
        await ask(bot, type="enter", id=1)
    began = time.monotonic()
    await bots[0].send(msgpack.packb({"type": "start", "id": 1}))
    received, tables = map(sum, zip(*await asyncio.gather(*map(_play, bots)), strict=True))
    return time.monotonic() - began, received, tables


def _hold_apart(url: str, field: int) -> tuple[float, int, int]:
    """In a process of its own, so that the bots do not delay the room that is timed."""
    return uvloop.run(_hold(url, field))


async def main() -> None:
    gc.disable()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for field in FIELDS:
            async with started(*SERVER, "--pace=0") as server, seated(server.url, 1) as pairs:
                quiet, busy = await paced(pairs, 100, 3), list[float]()
                holding = asyncio.wrap_future(pool.submit(_hold_apart, server.url, field))
                while not holding.done():
                    busy += await paced(pairs, 100, 0.5)
            (seconds, received, tables), games = holding.result(), field * (field - 1)
            print(
                f"{field} bots: {games:,} games in {seconds:.1f} s; another room's p99 "
                f"{1000 * percentile(busy, 0.99):.1f} ms, {1000 * percentile(quiet, 0.99):.1f} "
                f"without; {received / games:,.0f} bytes a result, {tables / games:,.0f} of tables",
                flush=True,
            )


if __name__ == "__main__":
    uvloop.run(main())
