"""One connection: frames in, replies out."""

import asyncio
import logging
from time import perf_counter

from websockets.exceptions import ConnectionClosed

from parlour_protocol import codec
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Reply
from parlour_protocol.system.allowance import Allowance
from parlour_protocol.vocabulary import ErrorCode
from parlour_server.network.sockets import Socket
from parlour_server.runtime.outbox import Asker
from parlour_server.service.dispatch import Dispatch
from parlour_server.store.players import Player

log = logging.getLogger("parlour")

HUNG_UP = 4000
SECONDS_IN_A_TURN = 0.002
REFUSALS_BEFORE_HANGING_UP = 1000


class Session:
    def __init__(self, socket: Socket, dispatch: Dispatch, allowance: Allowance | None) -> None:
        self.address = socket.address
        self.player: Player | None = None
        self.socket = socket
        self._dispatch = dispatch
        self._allowance = allowance
        self._key = socket.id.int  # Not the session itself, which the allowance would keep alive.
        self._flooding = 0
        self._closing: asyncio.Task[None] | None = None

    async def run(self, seconds_to_hello: float) -> None:
        deadline = asyncio.get_running_loop().call_later(seconds_to_hello, self._expect_hello)
        busy = 0.0
        try:
            while True:
                frame, began = await self.socket.recv(), perf_counter()
                if self._closing is None:
                    self._receive(frame)
                # `recv` does not yield while frames are waiting, and others must have a turn.
                busy += perf_counter() - began
                if busy > SECONDS_IN_A_TURN:
                    busy = 0
                    await asyncio.sleep(0)
        except ConnectionClosed:
            pass
        finally:
            deadline.cancel()
            self._dispatch.disconnect(self)

    def deliver(self, reply: Reply) -> None:
        try:
            self.socket.send_now(codec.encode(reply))
        except Exception:
            log.exception("A reply to %s could not be sent", self.address)
            self.socket.transport.abort()

    def hang_up(self, code: ErrorCode, message: str) -> None:
        if self._closing is None:
            self.deliver(Error(code, message))
            self._closing = asyncio.create_task(self.socket.close(HUNG_UP, code))

    def _expect_hello(self) -> None:
        if self.player is None:
            self.hang_up("no_hello", "No `hello` came in time. Send it as soon as you connect.")

    def _receive(self, frame: bytes | str) -> None:
        if self._allowance and (wait := self._meter(self._allowance)):
            error = Error("rate_limited", "Too many messages in a second. Slow down.", wait)
        else:
            try:
                self._dispatch.receive(self, codec.decode_request(frame))
                return
            except Refusal as refusal:
                error = Error(refusal.code, refusal.message)
        if self._flooding > REFUSALS_BEFORE_HANGING_UP:
            self.hang_up(error.code, error.message)
        else:
            self._dispatch.refuse(Asker(self, codec.ref_of(frame)), error)

    def _meter(self, allowance: Allowance) -> float:
        """The seconds by which this frame is too early."""
        wait = allowance.wait(self._key)
        if not wait:
            allowance.spend(self._key)
        self._flooding = self._flooding + 1 if wait else max(0, self._flooding - 2)
        return wait
