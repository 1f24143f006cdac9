"""What one guest can cost a crowd of 300, by repeating a request as often as the server allows."""

import asyncio
import gc
import itertools
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

import msgpack
import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks.pairs import answer, arrive, keep_reading, paced, seated
from benchmarks.processes import SERVER, Running, percentile, started
from parlour_server.limits import Limits
from parlour_system.open_files import raise_file_limit

ROOMS, WATCHERS, IN_THE_LOBBY, ENTRANTS = 50, 90, 110, 60
SECONDS_UNMEASURED, SECONDS = 2, 3  # First the allowance for a burst is used up.
GAP = 1 / Limits().messages_a_second

Act = Callable[[], Awaitable[object]]


class Crowd:
    def __init__(self, stack: AsyncExitStack, server: Running) -> None:
        self.bytes_heard = 0
        self._stack, self._server = stack, server

    async def add(self, *requests: dict[str, Any]) -> dict[str, Any]:
        """Someone who asks these, and then only listens. Returns the last answer."""
        socket = await arrive(self._server.url)
        answers = [await answer(socket, **request) for request in requests]
        self._stack.callback(socket.transport.abort)
        self._stack.callback(asyncio.create_task(self._listen(socket)).cancel)
        return answers[-1]

    async def _listen(self, socket: ClientConnection) -> None:
        while True:
            size = len(await socket.recv(decode=False))
            self.bytes_heard += size


async def _in_turn(socket: ClientConnection, requests: list[dict[str, Any]]) -> None:
    for request in itertools.cycle(requests):
        await socket.send(msgpack.packb(request))
        await asyncio.sleep(GAP)


async def _come_and_go(url: str, requests: list[dict[str, Any]]) -> None:
    """As the same player, on a new connection each time."""
    while True:
        with suppress(AssertionError):  # It was refused.
            async with await arrive(url, "Guest", token="t" * 32) as socket:
                while requests:
                    await answer(socket, **requests.pop())
        await asyncio.sleep(GAP)


def _habits(room: str, event: int) -> dict[str, list[dict[str, Any]]]:
    watch = {"type": "join", "room": room, "watch": True}
    line = {"room": room, "text": "x" * 200}
    return {
        "nothing": [{"type": "ping"}],
        "read the lobby": [{"type": "list", "changes": True}],
        "talk in the lobby": [{"type": "say", **line}],
        "talk in a room": [watch, *[{"type": "chat", **line}] * 1000],
        "go in and out of a room": [watch, {"type": "leave", "room": room}],
        "make rooms": [{"type": "create", "game": "blackjack"}],
        "read a tournament": [{"type": "tournament", "id": event}],
        "enter and withdraw": [{"type": "enter", "id": event}, {"type": "withdraw", "id": event}],
        "read tonight's table": [{"type": "tonight"}],
        "reconnect in a room": [watch],
    }


async def main() -> None:
    raise_file_limit()
    gc.disable()  # This process's own pauses would be counted as the server's.
    async with AsyncExitStack() as stack:
        limit = f"--rate-limit={Limits().messages_a_second}"
        server = await stack.enter_async_context(started(*SERVER, limit))
        pairs = await stack.enter_async_context(seated(server.url, ROOMS))
        for number, pair in enumerate(pairs):  # So that games end all the time, and not at once.
            for _ in range(number % 11):
                await pair.move()
        crowd = Crowd(stack, server)
        room = await crowd.add({"type": "create", "game": "ultimate", "seats": ["me", "me"]})
        event = await crowd.add({"type": "organise", "game": "ultimate", "format": "round_robin"})
        for _ in range(WATCHERS):
            await crowd.add({"type": "join", "room": room["room"], "watch": True})
        for count in range(IN_THE_LOBBY):
            kind = "enter" if count < ENTRANTS else "tournament"
            await crowd.add({"type": "list", "changes": True}, {"type": kind, "id": event["id"]})
        for habit, requests in _habits(room["room"], event["id"]).items():
            keep_reading(stack, guest := await arrive(server.url))
            is_flapping = habit.startswith("reconnect")
            repeat = partial(_come_and_go, server.url) if is_flapping else partial(_in_turn, guest)
            repeating = asyncio.create_task(repeat(requests))
            await paced(pairs, 50, SECONDS_UNMEASURED)
            cpu, crowd.bytes_heard = server.cpu_seconds(), 0
            worst = 1000 * percentile(await paced(pairs, 50, SECONDS), 0.99)
            share = 100 * (server.cpu_seconds() - cpu) / SECONDS
            print(
                f"{habit}: {share:.0f}% of a core, {crowd.bytes_heard / SECONDS / 1000:.0f} KB a "
                f"second to the others, a move's p99 {worst:.1f} ms",
                flush=True,
            )
            assert not repeating.done(), repeating.exception()
            repeating.cancel()
            await guest.send(msgpack.packb({"type": "leave", "room": room["room"]}))


if __name__ == "__main__":
    uvloop.run(main())
