"""Reaching a machine that has several addresses, of which some may be dead (RFC 8305)."""

import asyncio
import socket
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

SECONDS_BETWEEN_TRIES = 0.15
SECONDS_AFTER_A_REFUSAL = 1  # The machine is there, so its silent addresses are dead ones.


async def reach(hosts: Sequence[str], port: int, seconds: float) -> socket.socket:
    """The first to answer. If none does, raises the error that says the most.

    Not asyncio's `happy_eyeballs_delay`, which uvloop lacks and which merges the errors.
    """
    loop, errors = asyncio.get_running_loop(), list[OSError]()
    tries: list[asyncio.Task[socket.socket]] = []
    winner = None
    try:
        async with asyncio.timeout(seconds) as deadline:
            found = [await loop.getaddrinfo(host, port, type=socket.SOCK_STREAM) for host in hosts]
            for turn, entry in enumerate(_families_by_turns(list(chain(*found)))):
                tries.append(loop.create_task(_connect(entry, turn * SECONDS_BETWEEN_TRIES)))
            for finished in asyncio.as_completed(tries):
                try:
                    return (winner := await finished)
                except OSError as error:
                    errors.append(error)
                    if isinstance(error, ConnectionRefusedError):
                        deadline.reschedule(loop.time() + SECONDS_AFTER_A_REFUSAL)
    except TimeoutError as error:
        errors.insert(0, error)
    finally:
        for each in tries:
            if not each.cancel() and not each.exception() and each.result() is not winner:
                each.result().close()
    raise max(errors, key=lambda error: isinstance(error, ConnectionRefusedError))


def _families_by_turns(entries: list[Any]) -> list[Any]:
    first = [entry for entry in entries if entry[0] == entries[0][0]]
    others = [entry for entry in entries if entry[0] != entries[0][0]]
    return [entry for entry in chain(*zip_longest(first, others)) if entry]


async def _connect(entry: Any, delay: float) -> socket.socket:
    await asyncio.sleep(delay)
    opened = socket.socket(*entry[:3])
    try:
        opened.setblocking(False)
        await asyncio.get_running_loop().sock_connect(opened, entry[4])
    except BaseException:
        opened.close()
        raise
    return opened
