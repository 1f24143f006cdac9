"""People come, play all five games and go, for ten minutes or as many as are given."""

import asyncio
import json
import random
import sys
import time
import urllib.request
from collections import Counter
from contextlib import suppress

from benchmarks.processes import SERVER, Running, started
from parlour_client import Connection, Refusal
from parlour_server.games import GAMES

PEOPLE = 20
VISITS_A_MINUTE = 3
MOVES_A_VISIT = 40


async def visit(url: str, name: str, counts: Counter[str]) -> None:
    game = random.choice(list(GAMES))
    async with Connection(url, name, token=name.ljust(32, ".")) as me:
        await me.lobby()
        await me.create(game, seats=["me", "ai:normal"])
        for _ in range(MOVES_A_VISIT):
            await asyncio.sleep(60 / VISITS_A_MINUTE / MOVES_A_VISIT)
            assert me.state is not None
            with suppress(Refusal):  # It may be the AI's turn, or the money may have run out.
                if me.state.status == "over":
                    await me.rematch()
                else:
                    await me.move((await me.hint()).move)
                    counts[game] += 1
        await me.chat("Good night")
        if random.random() < 0.7:  # The others just close their laptops.
            await me.leave()


def health(server: Running) -> dict[str, int]:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{server.port}/healthz") as response:
        figures: dict[str, int] = json.load(response)
    return figures


async def main(minutes: int) -> None:
    counts: Counter[str] = Counter()
    end = time.monotonic() + 60 * minutes

    async def come_and_go() -> None:
        while time.monotonic() < end:
            counts["visits"] += 1
            await visit(server.url, f"Guest {counts['visits']}", counts)

    async with (
        started(*SERVER, "--pace=0.1", "--think-ms=10") as server,
        asyncio.TaskGroup() as group,
    ):
        for _ in range(PEOPLE):
            group.create_task(come_and_go())
        for minute in range(1, minutes + 1):
            await asyncio.sleep(59)
            now = await asyncio.to_thread(health, server)
            used = f"{server.memory() / 1e6:.0f} MB, {server.descriptors()} descriptors"
            print(
                f"Minute {minute}: {used}, {now['tasks']} tasks, {now['rooms']} rooms", flush=True
            )
    print(dict(counts))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10))
