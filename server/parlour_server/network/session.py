"""One websocket: messages in, metered and decoded; replies out."""

import asyncio
import logging
from collections.abc import Callable

from msgspec import json

from parlour_protocol import codec
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Reply
from parlour_protocol.vocabulary import ErrorCode
from parlour_server.core.dispatch import Dispatch
from parlour_server.core.peer import Caller, Player
from parlour_server.network.frames import WHOLE_BINARY, WHOLE_TEXT, framed
from parlour_server.network.sockets import Socket
from parlour_system.rate_limit import RateLimit

log = logging.getLogger("parlour")

HUNG_UP = 4000
REFUSALS_BEFORE_HANGING_UP = 1000


class _Framer:
    """A reply that goes to many in a row, as to a room's watchers, is made into a frame once."""

    def __init__(self, first_byte: int, encode: Callable[[Reply], bytes]) -> None:
        self._first_byte = first_byte
        self._encode = encode
        self._reply: Reply | None = None
        self._frame = b""

    def frame(self, reply: Reply) -> bytes:
        if reply is not self._reply:
            self._frame, self._reply = framed(self._first_byte, self._encode(reply)), reply
        return self._frame


_MSGPACK, _JSON = _Framer(WHOLE_BINARY, codec.encode), _Framer(WHOLE_TEXT, json.encode)


class Session:
    def __init__(
        self,
        socket: Socket,
        dispatch: Dispatch,
        rate_limit: RateLimit | None,
        seconds_to_hello: float,
        on_end: Callable[["Session"], None],
    ) -> None:
        self.address = socket.address
        self.player: Player | None = None
        self.is_browser = socket.is_browser
        self.browser: str | None = None
        self.cookie: str | None = None
        self.label, self.device, self.is_private = "", 0, False
        self.is_host = self.has_host_key = self.is_screen = False
        self._socket = socket
        self._framer = _JSON if socket.is_json else _MSGPACK
        self._dispatch = dispatch
        self._rate_limit = rate_limit
        self._on_end = on_end
        self._key = socket.websocket.id.int  # Not the session, which the rate limit would keep.
        self._flooding = 0
        self._has_hung_up = False
        self._deadline = asyncio.get_running_loop().call_later(seconds_to_hello, self._expect_hello)

    def receive(self, message: bytes | str) -> None:
        if self._has_hung_up:
            return
        wait = self._meter(self._rate_limit) if self._rate_limit else 0
        try:
            if not wait:
                self._dispatch.receive(self, codec.decode_request(message, self._socket.is_json))
                return
        except Refusal as refusal:
            error = Error(refusal.code, refusal.message)
        if wait:
            error = Error("rate_limited", "Too many messages in a second. Slow down.", wait)
        if self._flooding > REFUSALS_BEFORE_HANGING_UP:
            self.hang_up(error.code, error.message)
        else:
            self._dispatch.refuse(Caller(self, codec.ref_of(message, self._socket.is_json)), error)

    def end(self) -> None:
        self._deadline.cancel()
        self._dispatch.disconnect(self)
        self._on_end(self)

    def deliver(self, reply: Reply) -> None:
        try:
            self._socket.send(self._framer.frame(reply))
        except Exception:
            log.exception("A reply to %s could not be sent", self.address)
            self._socket.abort()

    def charge(self, messages: int) -> None:
        if self._rate_limit:
            self._rate_limit.spend(self._key, messages)

    def is_silent(self) -> bool:
        return self._socket.ping_if_silent()

    def hang_up(self, code: ErrorCode, message: str) -> None:
        if not self._has_hung_up:
            self._has_hung_up = True
            self.deliver(Error(code, message))
            self._socket.close(HUNG_UP, code)

    def _expect_hello(self) -> None:
        if not (self.player or self.is_host or self.is_screen):
            self.hang_up("no_hello", "No `hello` came in time. Send it as soon as you connect.")

    def _meter(self, rate_limit: RateLimit) -> float:
        """The seconds by which this message is too early."""
        wait = rate_limit.wait(self._key)
        if not wait:
            rate_limit.spend(self._key)
        self._flooding = self._flooding + 1 if wait else max(0, self._flooding - 2)
        return wait
