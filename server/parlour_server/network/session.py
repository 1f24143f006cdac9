"""One connection: frames in, requests to the desk, replies out."""

import asyncio

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from parlour_protocol import codec
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Reply
from parlour_server.rooms.desk import Desk
from parlour_server.rooms.post import Asker
from parlour_server.store.players import Player

HUNG_UP = 4000


class Session:
    def __init__(self, socket: ServerConnection, desk: Desk) -> None:
        self.address: str = socket.remote_address[0]
        self.player: Player | None = None
        self._socket = socket
        self._desk = desk
        self._closing: asyncio.Task[None] | None = None

    async def run(self) -> None:
        try:
            while True:
                frame = await self._socket.recv()
                if self._closing is None:
                    self._receive(frame)
        except ConnectionClosed:
            pass
        finally:
            self._desk.disconnect(self)

    def deliver(self, reply: Reply) -> None:
        # The one way to send without waiting for the peer.
        broadcast((self._socket,), codec.encode(reply))

    def hang_up(self, code: str, message: str) -> None:
        if self._closing is None:
            self.deliver(Error(code, message))
            self._closing = asyncio.create_task(self._socket.close(HUNG_UP, code))

    def _receive(self, frame: bytes | str) -> None:
        ref = None
        try:
            fields = codec.unpack(frame)
            ref = codec.ref_of(fields)
            request = codec.read_request(fields)
        except Refusal as refusal:
            self._desk.refuse(Asker(self, ref), refusal)
        else:
            self._desk.receive(self, request)
