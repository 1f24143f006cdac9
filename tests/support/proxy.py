"""A loopback proxy that can cut or stall the link."""

import asyncio
from contextlib import suppress


class Proxy:
    def __init__(self, port):
        self.target = port
        self.swallow = set()  # "up" and "down": what goes that way is silently lost.
        self.swallowed = asyncio.Event()
        self.closed = False  # Whether new connections are turned away.
        self.delay = 0  # In seconds, each way.
        self.captured = b""
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()
        self.swallow.clear()
        self.swallowed.clear()

    async def _relay(self, reader, writer):
        with suppress(OSError):
            if not self.closed:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
                self._writers |= {writer, far_writer}
                await asyncio.gather(
                    self._pump("up", reader, far_writer), self._pump("down", far_reader, writer)
                )
        writer.close()

    async def _pump(self, way, reader, writer):
        while data := await reader.read(65536):
            self.captured += data
            if way in self.swallow:
                self.swallowed.set()
            else:
                await asyncio.sleep(self.delay)
                writer.write(data)
        if way not in self.swallow:
            writer.close()
