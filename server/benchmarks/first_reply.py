"""How long the AI takes over its first moves on a fresh install, while its engine is compiled."""

import asyncio
import os
import tempfile
import time

from benchmarks.pairs import arrive, ask, hear
from benchmarks.processes import SERVER, started

SECONDS = 15  # Long enough to see the engine take over.


async def replies(level: str) -> list[float]:
    """At the usual pace, from each of the person's moves until the AI's."""
    times: list[float] = []
    async with started(*SERVER) as server, await arrive(server.url) as person:
        end = time.monotonic() + SECONDS
        state = await ask(person, type="create", game="ultimate", seats=["me", f"ai:{level}"])
        while time.monotonic() < end and state["status"] == "playing":
            board = state["view"]["open"][-1]
            move = {"board": board, "cell": state["view"]["boards"][board - 1].rindex(".") + 1}
            began = time.monotonic()
            state = await ask(person, type="move", room=state["room"], move=move)
            state = await hear(person) if state["to_act"] else state
            times.append(time.monotonic() - began)
    return times


if __name__ == "__main__":
    for level in ("1", "4", "7", "8"):
        with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
            first, *later = asyncio.run(replies(level))
        print(f"Level {level}: first reply {first:.2f} s, slowest later {max(later):.2f} s")
