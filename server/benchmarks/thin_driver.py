"""Playing as fast as the server can answer. Frames are made beforehand, and replies only counted.

A whole websocket client costs more for a move than the server does, and would set the pace itself.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache

from websockets.frames import Frame, Opcode

from benchmarks.pairs import Pair


class _Counter(asyncio.Protocol):
    def __init__(self, on_state: Callable[[], None], done: asyncio.Future[None]) -> None:
        self._on_state, self._done = on_state, done
        self._unread = b""

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        while len(data) >= 2:
            start, length = (2, data[1]) if data[1] < 126 else (4, int.from_bytes(data[2:4]))
            if len(data) < start + length:
                break
            message, data = data[start : start + length], data[start + length :]
            if b"\xa4type\xa5state" in message:
                self._on_state()
            elif b"\xa4type\xa5error" in message:
                self._done.set_exception(AssertionError(message))
        self._unread = data


@cache
def _frame(message: bytes) -> bytes:
    return Frame(Opcode.BINARY, message).serialize(mask=True)


async def _play(pair: Pair, requests: int) -> None:
    done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    states_due = 2 * requests + 1

    def on_state() -> None:
        nonlocal states_due
        states_due -= 1
        if not states_due:
            done.set_result(None)
        elif states_due % 2 == 0:
            message, who = next(pair.script)
            pair.players[who].transport.write(_frame(message))

    for player in pair.players:
        player.transport.set_protocol(_Counter(on_state, done))
    on_state()
    await done
    for player in pair.players:
        player.transport.set_protocol(player)


async def flat_out(pairs: Sequence[Pair], requests: int) -> None:
    await asyncio.gather(*(_play(pair, requests // len(pairs)) for pair in pairs))
