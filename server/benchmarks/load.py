"""The server under load, beside a bare relay in the same run. Name the measurements, or get all."""

import asyncio
import gc
import itertools
import multiprocessing
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack

import msgpack
import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks import stored_games
from benchmarks.crowding import lobby, sharing
from benchmarks.pairs import Pair, arrive, ask, hear, keep_reading, paced, seated
from benchmarks.processes import SERVER, Running, percentile, started
from benchmarks.thin_driver import flat_out
from parlour_protocol.server_keys import checked_by_key
from parlour_system.open_files import raise_file_limit

RELAY = ("benchmarks.relay",)
MOVES = 11_000  # A game and its rematch in each of 1,000 rooms.
ROUNDS = 9


async def _costs(*tables: tuple[Running, list[Pair]]) -> list[float]:
    """Microseconds of CPU for a move. They take turns, so that a slow spell falls on all."""
    spent = [0.0] * len(tables)
    for _ in range(ROUNDS):
        for index, (server, pairs) in enumerate(tables):
            before = server.cpu_seconds()
            await flat_out(pairs, MOVES)
            spent[index] += server.cpu_seconds() - before
    return [1e6 * seconds / MOVES / ROUNDS for seconds in spent]


async def _table(stack: AsyncExitStack, rooms: int, *command: str) -> tuple[Running, list[Pair]]:
    server = await stack.enter_async_context(started(*command))
    return server, await stack.enter_async_context(seated(server.url, rooms))


async def _load_engine(server: Running) -> None:
    async with await arrive(server.url) as socket:
        await ask(socket, type="analyse", game="ultimate")  # It waits until the engine is loaded.


async def _start_engines(stack: AsyncExitStack, server: Running, rooms: int) -> None:
    async def start() -> None:
        watcher = await arrive(server.url)
        await ask(watcher, type="create", game="ultimate", seats=["ai:hard", "ai:hard"])
        await hear(watcher)
        keep_reading(stack, watcher)

    await asyncio.gather(*(start() for _ in range(rooms)))


def _beside(figures: list[float], unit: str) -> str:
    ours, relay = figures
    return f"{ours:.3g} {unit}, the relay {relay:.3g}: {ours / relay:.2f} x"


async def cpu(stack: AsyncExitStack) -> str:
    """A game is nine moves and two requests for a rematch. The relay pays for the nine alone."""
    tables = await _table(stack, 100, *SERVER), await _table(stack, 100, *RELAY)
    ours, relay = await _costs(*tables)
    return (
        f"{_beside([ours * 11 / 9, relay], 'µs of CPU a move')}; for a request {ours / relay:.2f} x"
    )


async def watching(stack: AsyncExitStack) -> str:
    """At ten moves a second in each room."""
    (crowded, one), (plain, many) = [await _table(stack, rooms, *SERVER) for rooms in (1, 100)]
    for _ in range(100):
        await ask(watcher := await arrive(crowded.url), type="join", room=one[0].room, watch=True)
        keep_reading(stack, watcher)
        for player in one[0].players:
            await hear(player)
    shares = []
    for server, pairs in ((crowded, one), (plain, many)):
        before = server.cpu_seconds()
        await paced(pairs, 10 * len(pairs), 5)
        shares.append(100 * (server.cpu_seconds() - before) / 5)
    return f"{shares[0]:.1f}% of a core for 100 watchers of a room, {shares[1]:.1f}% for 100 rooms"


async def memory(stack: AsyncExitStack) -> str:
    sizes = []
    for command in (SERVER, RELAY):
        server, _ = await _table(stack, 50, *command)
        before = server.memory()
        await stack.enter_async_context(seated(server.url, 1000))
        sizes.append((server.memory() - before) / 2000 / 1000)
    return _beside(sizes, "KB an idle seated player")


async def crowd(_: AsyncExitStack) -> str:
    worst = []
    for command in (SERVER, RELAY):
        async with started(*command) as server, seated(server.url, 2500) as pairs:
            worst.append(1000 * percentile(await paced(pairs, 1000, 15), 0.99))
    return _beside(worst, "ms at p99 with 5,000 connections")


async def flushing(stack: AsyncExitStack) -> str:
    """At 1,000 moves a second."""
    tables = [await _table(stack, 100, *SERVER, flag) for flag in ("--durable", "--no-durable")]
    times: list[list[float]] = [[], []]
    for _ in range(5):
        for taken, (_, pairs) in zip(times, tables, strict=True):
            taken += await paced(pairs, 1000, 3)
    on, off = (
        " and ".join(f"{1000 * percentile(taken, share):.2f}" for share in (0.5, 0.99))
        for taken in times
    )
    return f"median and p99 {on} ms with the flush, {off} without"


async def tls(stack: AsyncExitStack) -> str:
    servers = [await stack.enter_async_context(started(*SERVER)) for _ in range(2)]
    urls = servers[0].tls_url, servers[1].url
    tables, sizes = [], []
    for server, url in zip(servers, urls, strict=True):
        tables.append((server, await stack.enter_async_context(seated(url, 100))))
        before = server.memory()
        await stack.enter_async_context(seated(url, 500))
        sizes.append((server.memory() - before) / 1000 / 1000)
    secure, plain = await _costs(*tables)
    return (
        f"{secure:.0f} µs of CPU a request, {plain:.0f} without TLS: {secure / plain:.2f} x; "
        f"{sizes[0]:.1f} KB an idle player, {sizes[1]:.1f} without"
    )


def _shake_hands(port: int, count: int) -> None:
    async def all_at_once() -> None:
        tls = checked_by_key()
        await asyncio.gather(
            *(asyncio.open_connection("127.0.0.1", port, ssl=tls) for _ in range(count))
        )

    uvloop.run(all_at_once())


async def handshakes(stack: AsyncExitStack) -> str:
    """The crowd is another process, of low priority, since a real one has machines of its own."""
    server, pairs = await _table(stack, 20, *SERVER)
    quiet = 1000 * percentile(await paced(pairs, 200, 8), 0.99)
    spawn = multiprocessing.get_context("spawn")
    others = stack.enter_context(ProcessPoolExecutor(1, spawn, os.nice, (19,)))
    await asyncio.wrap_future(others.submit(_shake_hands, server.port, 1))
    times: list[float] = []
    for _ in range(8):
        arriving = asyncio.wrap_future(others.submit(_shake_hands, server.port, 500))
        times += await paced(pairs, 200, 1)
        await arriving
    busy = 1000 * percentile(times, 0.99)
    return f"p99 {busy:.1f} ms while 500 shake hands at once each second, {quiet:.1f} without"


async def thinking(stack: AsyncExitStack) -> str:
    server, pairs = await _table(stack, 20, *SERVER, "--pace=0")
    quiet = 1000 * percentile(await paced(pairs, 200, 8), 0.99)
    await _load_engine(server)
    await _start_engines(stack, server, 8)
    busy = 1000 * percentile(await paced(pairs, 200, 8), 0.99)
    return f"p99 {busy:.1f} ms while the hard AI thinks in 8 rooms, {quiet:.1f} without"


async def loading(stack: AsyncExitStack) -> str:
    """It is brief, so it is measured on several servers. Set NUMBA_CACHE_DIR to see it compile."""
    worst = []
    for _ in range(5):
        async with started(*SERVER) as server, seated(server.url, 20) as pairs:
            engine, times = asyncio.create_task(_load_engine(server)), list[float]()
            while not engine.done():
                times += await paced(pairs, 200, 0.25)
            worst.append(f"{1000 * percentile(times, 0.99):.0f}")
    return f"p99 {', '.join(worst)} ms while the engine loads"


async def engines(stack: AsyncExitStack) -> str:
    """With moves long enough to fill a tree."""
    server = await stack.enter_async_context(started(*SERVER, "--pace=0", "--think-ms=10000"))
    await _load_engine(server)
    loaded = server.memory()
    await _start_engines(stack, server, 40)
    await asyncio.sleep(60)
    most = server.most_memory()
    return f"at most {most / 1e6:.0f} MB with the hard AI in 40 rooms, {loaded / 1e6:.0f} without"


async def analysing(stack: AsyncExitStack) -> str:
    """Eight people, each of whom steps to a new position once a second."""
    server, pairs = await _table(stack, 20, *SERVER)
    waits: list[float] = []

    async def study(socket: ClientConnection) -> None:
        await asyncio.sleep(random.random())
        for ref in itertools.count():
            text, began = f"{random.randint(1, 9)}{random.randint(1, 9)}", time.perf_counter()
            request = {"type": "analyse", "game": "ultimate", "text": text, "deepen": True}
            await socket.send(msgpack.packb({**request, "ref": ref}))
            while (await hear(socket)).get("ref") != ref:
                pass
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(1)

    await _load_engine(server)
    quiet = 1000 * percentile(await paced(pairs, 200, 10), 0.99)
    for _ in range(8):
        stack.callback((socket := await arrive(server.url)).transport.abort)
        stack.callback(asyncio.create_task(study(socket)).cancel)
    busy = 1000 * percentile(await paced(pairs, 200, 10), 0.99)
    lines = (
        f"first lines in {1000 * percentile(waits, 0.5):.0f} ms, at most {1000 * max(waits):.0f}"
    )
    return f"p99 {busy:.1f} ms while 8 analyse, {quiet:.1f} without; {lines}"


async def scaling(stack: AsyncExitStack) -> str:
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    await stored_games.play_one(folder)
    stored_games.multiply(folder)
    tables = [await _table(stack, rooms, *SERVER) for rooms in (100, 1000, 100)]
    tables.append(await _table(stack, 100, *SERVER, "--data", folder))
    for _ in range(200):
        reader = await arrive(tables[2][0].url)
        await ask(reader, type="list")
        keep_reading(stack, reader)
    base, *others = await _costs(*tables)
    labels = "1,000 rooms", "200 in the lobby", "200,000 stored games"
    return ", ".join(
        f"{label} {cost / base:.2f} x" for label, cost in zip(labels, others, strict=True)
    )


async def idle(stack: AsyncExitStack) -> str:
    servers = [(await _table(stack, 100, *command))[0] for command in (SERVER, RELAY)]
    before = [server.cpu_seconds() for server in servers]
    await asyncio.sleep(20)
    shares = [100 * (s.cpu_seconds() - was) / 20 for s, was in zip(servers, before, strict=True)]
    return _beside(shares, "% of a core with 200 connections")


MEASUREMENTS = {
    each.__name__: each
    for each in (
        *(cpu, watching, memory, crowd, flushing, tls, handshakes),
        *(thinking, loading, engines, analysing, sharing, lobby, scaling, idle),
    )
}


async def main(names: list[str]) -> None:
    if not set(names) <= MEASUREMENTS.keys():
        sys.exit(f"The measurements are: {', '.join(MEASUREMENTS)}.")
    raise_file_limit()
    gc.disable()  # This process's own pauses would be counted as the server's.
    for name in names:
        async with AsyncExitStack() as stack:
            print(f"{name}: {await MEASUREMENTS[name](stack)}", flush=True)
        gc.collect()


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1:] or list(MEASUREMENTS)))
