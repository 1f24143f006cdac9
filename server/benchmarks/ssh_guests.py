"""The SSH door with 30 guests playing: its memory, and the time from a key to the screen."""

import asyncio
import gc
import random
import time
from contextlib import suppress

import asyncssh
import pyte

from benchmarks.processes import SERVER, percentile, started

GUESTS = 30
GAMES = 3
SECONDS_BETWEEN_KEYS = 1


class Guest:
    def __init__(self, process: "asyncssh.SSHClientProcess[str]") -> None:
        self._process = process
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self._screen)

    async def press(self, keys: str, then: str) -> float:
        """The seconds until the bytes arrived that put `then` on the screen."""
        self._process.stdin.write(keys)
        pressed = time.perf_counter()
        while True:
            data = await asyncio.wait_for(self._process.stdout.read(65536), 10)
            arrived = time.perf_counter()
            assert data, "the door hung up"
            self._stream.feed(data)
            if then in self._row(1) + self._row(23):
                return arrived - pressed

    def _row(self, y: int) -> str:
        """Not by pyte's `display`, which is so slow that the guests would wait for each other."""
        return "".join(self._screen.buffer[y][x].data for x in range(80))


async def arrive(port: int, number: int) -> Guest:
    link = await asyncssh.connect(
        "127.0.0.1",
        port,
        username=f"Guest{number}",
        client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        known_hosts=None,
        config=None,
        agent_path=None,
    )
    guest = Guest(await link.create_process(term_type="xterm-256color", term_size=(80, 24)))
    await guest.press("\r", "n new")
    await guest.press("njjh\r", "X to move")  # At one keyboard, so every key is a move.
    return guest


async def play(guest: Guest) -> list[float]:
    times = []
    for _ in range(GAMES):
        for turn, keys in enumerate("123546879"):
            await asyncio.sleep(random.uniform(0, 2 * SECONDS_BETWEEN_KEYS))
            times.append(
                await guest.press(keys, "draw" if turn == 8 else f"{'OX'[turn % 2]} to move")
            )
        await guest.press("r", "X to move")  # Not timed: a letter waits to see if a word follows.
    return times


async def main() -> None:
    async with (
        started(*SERVER) as server,
        started(
            *("parlour_client", "ssh", server.url, "--ssh-host=127.0.0.1", "--ssh-port=0"),
            home=server.home,
        ) as door,
    ):
        empty = door.memory()
        guests = [await arrive(door.port, 0)]
        alone = await play(guests[0])
        guests += [await arrive(door.port, number) for number in range(1, GUESTS)]
        cpu, began = door.cpu_seconds(), time.perf_counter()
        together = [
            seconds for times in await asyncio.gather(*map(play, guests)) for seconds in times
        ]
        share = (door.cpu_seconds() - cpu) / (time.perf_counter() - began)
        print(
            f"Door: {empty / 1e6:.0f} MB empty, "
            f"{door.memory() / 1e6:.0f} MB and {share:.0%} of a core full"
        )
        for label, times in (("1 guest", alone), (f"{GUESTS} guests", together)):
            middle, worst = (1000 * percentile(times, share) for share in (0.5, 0.99))
            print(f"Key to screen, {label}: median {middle:.0f} ms, p99 {worst:.0f} ms")


if __name__ == "__main__":
    gc.disable()  # This process's own pauses would be counted as the door's.
    with suppress(KeyboardInterrupt):
        asyncio.run(main())
