"""What one guest's load, or a crowd in the lobby, costs everyone else."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.pairs import answer, arrive, hear, keep_reading
from benchmarks.processes import SERVER, Running, percentile, started

PEOPLE, SECONDS = 200, 10


async def _start_round_robins(stack: AsyncExitStack, server: Running) -> None:
    guest = await arrive(server.url)
    for _ in range(3):
        id = (await answer(guest, type="organise", game="ultimate", format="round_robin"))["id"]
        for _ in range(64):
            await answer(guest, type="enter", id=id, ai="hard")
            await asyncio.sleep(0.02)  # Within the limit on messages.
        await answer(guest, type="start", id=id)
    keep_reading(stack, guest)


def _any_move(view: dict[str, Any]) -> dict[str, int]:
    board = random.choice(view["open"])
    cells = [cell for cell, mark in enumerate(view["boards"][board - 1], 1) if mark == "."]
    return {"board": board, "cell": random.choice(cells)}


async def _play(socket: ClientConnection, level: str, moves: int) -> list[float]:
    """The seconds that each of the AI's moves took."""
    times = []
    state = await answer(socket, type="create", game="ultimate", seats=["me", f"ai:{level}"])
    for _ in range(moves):
        began = time.perf_counter()
        state = await answer(socket, type="move", room=state["room"], move=_any_move(state["view"]))
        while state.get("to_act") != [0]:
            state = await hear(socket)
        times.append(time.perf_counter() - began)
    await answer(socket, type="resign", room=state["room"])
    return times


async def _timed(socket: ClientConnection, **request: Any) -> float:
    began = time.perf_counter()
    await answer(socket, **request)
    return time.perf_counter() - began


async def _waits(server: Running) -> str:
    async with await arrive(server.url) as socket:
        await answer(
            socket, type="analyse", game="ultimate"
        )  # It waits until the engine is loaded.
        easy = [seconds for _ in range(10) for seconds in await _play(socket, "easy", 8)]
        hard = await _play(socket, "hard", 8)
        game = (await answer(socket, type="history"))["games"][0]["id"]
        review = await _timed(socket, type="review", id=game)
        lines = await _timed(socket, type="analyse", game="ultimate", text="55 51", deepen=True)
    return (
        f"the easy level answers in {1000 * percentile(easy, 0.5):.0f} ms, at most "
        f"{1000 * max(easy):.0f}; the hard one in at most {max(hard):.2f} s; a review of 16 moves "
        f"takes {review:.1f} s; first lines of an analysis in {1000 * lines:.0f} ms"
    )


async def sharing(stack: AsyncExitStack) -> str:
    server = await stack.enter_async_context(started(*SERVER, "--pace=0"))
    alone = await _waits(server)
    await _start_round_robins(stack, server)
    return f"beside three round robins of 64 hard AIs, {await _waits(server)}. Alone, {alone}"


async def lobby(stack: AsyncExitStack) -> str:
    """Two rooms are made or closed each second."""
    server = await stack.enter_async_context(started(*SERVER))
    maker, heard = await arrive(server.url), list[tuple[float, bool, int]]()

    async def read(socket: ClientConnection, changes: bool) -> None:
        while True:
            size = len(await socket.recv(decode=False))
            heard.append((time.perf_counter(), changes, size))

    for changes in [True] * (PEOPLE - 2) + [False]:
        await answer(socket := await arrive(server.url), type="list", changes=changes)
        stack.callback(socket.transport.abort)
        stack.callback(asyncio.create_task(read(socket, changes)).cancel)
    await asyncio.sleep(1)
    heard.clear()
    delays, room = [], ""
    for turn in range(2 * SECONDS):
        began, seen = time.perf_counter(), len(heard)
        kind = "leave" if turn % 2 else "create"
        room = (await answer(maker, type=kind, game="tictactoe", room=room)).get("room", "")
        await asyncio.sleep(0.55)
        delays.append(max(when for when, _, _ in heard[seen:]) - began)
    changed, whole = (sum(size for _, c, size in heard if c == kind) for kind in (True, False))
    return (
        f"{changed / SECONDS / 1000:.0f} KB a second to {PEOPLE} people, where whole pages would "
        f"be {PEOPLE * whole / SECONDS / 1000:.0f}; all see a change within {max(delays):.2f} s"
    )
