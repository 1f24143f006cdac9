"""Sixty-four bots play each kind of tournament flat out, while another room's moves are timed."""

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

FIELD = 64
EVENTS: list[dict[str, Any]] = [
    {"game": "tictactoe", "format": "round_robin"},
    {"game": "tictactoe", "format": "timed", "seconds": 10},
    {"game": "blackjack", "format": "rounds", "rounds": 60},
    {"game": "craps", "format": "rounds", "rounds": 40},
    {"game": "guess", "format": "rounds", "rounds": 20},
]


def _choose(game: str, view: dict[str, Any], chance: random.Random) -> dict[str, Any]:
    if game == "tictactoe":
        return {
            "cell": chance.choice([c for c, mark in enumerate(view["board"], 1) if mark == "."])
        }
    if game == "guess":
        return {"number": sum(view["between"]) // 2}
    if "roll" in view["can"]:
        return {"action": "roll"}
    if "bet" in view["can"]:
        return {"action": "bet", "amount": 500, "bet": "pass"}
    return (
        {"action": "insurance", "take": False}
        if "insurance" in view["can"]
        else {"action": "stand"}
    )


async def _play(bot: ClientConnection) -> tuple[int, int]:
    """Returns the moves that it made, and the bytes that it was sent."""
    chance, received, sent = random.Random(0), 0, set[tuple[str, int]]()
    while True:
        frame = await bot.recv(decode=False)
        message: dict[str, Any] = msgpack.unpackb(frame)
        assert message["type"] != "error", message
        received += len(frame)
        if message["type"] == "tournament" and message["status"] == "over":
            return len(sent), received
        is_due = message["type"] == "state" and message["you"] in message["to_act"]
        if is_due and (turn := (message["room"], message["acted"])) not in sent:
            sent.add(turn)
            move = _choose(message["game"], message["view"], chance)
            await bot.send(
                msgpack.packb({"type": "move", "room": turn[0], "n": turn[1], "move": move})
            )


async def _hold(url: str, event: dict[str, Any]) -> tuple[float, int, int]:
    bots = [await arrive(url, f"Bot {number}") for number in range(FIELD)]
    await ask(bots[0], type="organise", **event)
    for bot in bots:
        await ask(bot, type="enter", id=1)
    began = time.monotonic()
    await bots[0].send(msgpack.packb({"type": "start", "id": 1}))
    moves, received = map(sum, zip(*await asyncio.gather(*map(_play, bots)), strict=True))
    return time.monotonic() - began, moves, received


def _hold_apart(url: str, event: dict[str, Any]) -> tuple[float, int, int]:
    """In a process of its own, so that the bots do not delay the room that is timed."""
    return uvloop.run(_hold(url, event))


async def main() -> None:
    gc.disable()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for event in EVENTS:
            async with started(*SERVER, "--pace=0") as server, seated(server.url, 1) as pairs:
                quiet, busy = await paced(pairs, 100, 3), list[float]()
                holding = asyncio.wrap_future(pool.submit(_hold_apart, server.url, event))
                while not holding.done():
                    busy += await paced(pairs, 100, 0.5)
            seconds, moves, received = holding.result()
            print(
                f"{event['game']}, {event['format']}: {moves:,} moves in {seconds:.1f} s, with "
                f"{received / moves:,.0f} bytes for each; another room's p99 "
                f"{1000 * percentile(busy, 0.99):.1f} ms, "
                f"{1000 * percentile(quiet, 0.99):.1f} without",
                flush=True,
            )


if __name__ == "__main__":
    uvloop.run(main())
