"""Pairs of players who draw at tic-tac-toe for ever, against the server or the bare relay."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import msgpack
from websockets.asyncio.client import ClientConnection, connect

from parlour_client.net.dial import SECONDS_BETWEEN_PINGS
from parlour_protocol.server_keys import checked_by_key

_names = itertools.count()
_TLS = checked_by_key()


async def ask(socket: ClientConnection, **request: Any) -> dict[str, Any]:
    await socket.send(msgpack.packb(request))
    return await hear(socket)


async def hear(socket: ClientConnection) -> dict[str, Any]:
    reply: dict[str, Any] = msgpack.unpackb(await socket.recv(decode=False))
    assert reply["type"] != "error", reply
    return await hear(socket) if reply["type"] == "pin_offer" else reply


async def answer(socket: ClientConnection, **request: Any) -> dict[str, Any]:
    """Passes over what is pushed meanwhile."""
    reply = await ask(socket, **request, ref=1)
    while "ref" not in reply:
        reply = await hear(socket)
    return reply


def keep_reading(stack: AsyncExitStack, socket: ClientConnection) -> None:
    """Or its pongs would stop, and the server would drop it in the middle of the measurement."""

    async def read() -> None:
        while True:
            await socket.recv()

    stack.callback(socket.transport.abort)
    stack.callback(asyncio.create_task(read()).cancel)


async def arrive(url: str, name: str = "", **hello: str) -> ClientConnection:
    socket = await connect(
        url,
        ssl=_TLS if url.startswith("wss") else None,
        proxy=None,
        compression=None,
        ping_interval=SECONDS_BETWEEN_PINGS,
        ping_timeout=None,
    )
    await ask(socket, type="hello", protocol=1, name=name or f"P{next(_names)}", **hello)
    return socket


class Pair:
    def __init__(self, players: list[ClientConnection], room: str) -> None:
        self.players, self.room = players, room
        turns: list[dict[str, Any]] = [
            {"type": "move", "move": {"cell": int(cell)}} for cell in "123546879"
        ]
        requests = [*turns, {"type": "rematch"}, {"type": "rematch"}]
        frames = [msgpack.packb({**request, "room": room, "ref": 1}) for request in requests]
        # Eleven requests by turns, so the other player begins the next game, as X.
        self.script = zip(itertools.cycle(frames), itertools.cycle((0, 1)), strict=False)

    async def move(self) -> float:
        """Returns the seconds until both had the new state."""
        (frame, who), began = next(self.script), time.perf_counter()
        await self.players[who].send(frame)
        for player in self.players:
            await hear(player)
        return time.perf_counter() - began


async def _sit_down(url: str) -> Pair:
    x, o = await arrive(url), await arrive(url)
    room = (await ask(x, type="create", game="tictactoe"))["room"]
    await ask(o, type="join", room=room)
    await hear(x)
    return Pair([x, o], room)


@asynccontextmanager
async def seated(url: str, rooms: int) -> AsyncIterator[list[Pair]]:
    pairs: list[Pair] = []
    try:
        while len(pairs) < rooms:
            pairs += await asyncio.gather(
                *(_sit_down(url) for _ in range(min(25, rooms - len(pairs))))
            )
        yield pairs
    finally:
        for pair in pairs:
            for player in pair.players:
                player.transport.abort()


async def paced(pairs: Sequence[Pair], moves_a_second: int, seconds: float) -> list[float]:
    """Returns the time that each move took."""
    times: list[float] = []
    gap, end = len(pairs) / moves_a_second, time.monotonic() + seconds

    async def play(pair: Pair) -> None:
        due = time.monotonic() + random.uniform(0, gap)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            times.append(await pair.move())
            due += gap

    await asyncio.gather(*map(play, pairs))
    return times
