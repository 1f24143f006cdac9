"""A connection's socket, counted from its first packet and cut off if it stops reading."""

import asyncio
from collections import Counter
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode
from websockets.protocol import State


class OpenSockets:
    def __init__(self, most_from_one_address: int) -> None:
        self.all: set[Socket] = set()
        self.by_address: Counter[str] = Counter()
        self._limit = most_from_one_address

    def add(self, socket: "Socket") -> None:
        self.all.add(socket)
        self.by_address[socket.address] += 1
        if 0 < self._limit < (self.by_address[socket.address] - 8) / 2:
            socket.transport.abort()  # So far over the limit that it is not even told.

    def remove(self, socket: "Socket") -> None:
        self.all.discard(socket)
        self.by_address[socket.address] -= 1
        if not self.by_address[socket.address]:
            del self.by_address[socket.address]


class Socket(ServerConnection):
    def __init__(self, *arguments: Any, among: OpenSockets, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._among = among
        self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = (self.remote_address or ("",))[0]
        self._among.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._among.remove(self)
        super().connection_lost(exc)

    def count_as(self, address: str) -> None:
        self._among.remove(self)
        self.address = address
        self._among.add(self)

    def send_now(self, frame: bytes) -> None:
        """Without waiting for the peer, as `send` would."""
        if self.protocol.state is State.OPEN:
            self.protocol.send_binary(frame)
            self.send_data()

    def close_now(self, reason: str) -> None:
        """`close` would need a task for each of thousands."""
        if self.protocol.state is State.OPEN:
            self.protocol.send_close(CloseCode.GOING_AWAY, reason)
            self.send_data()

    def pause_writing(self) -> None:
        # A peer that does not read defeats keepalive and `close` alike. Only this ends it.
        super().pause_writing()
        self.transport.abort()
