"""A connection, as the websockets library's sans-I/O protocol on a plain asyncio one.

It has no task and no queue, which saves both time and memory.
"""

import asyncio
import logging
import ssl
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from time import perf_counter
from typing import Protocol

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import Event, State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from parlour_protocol import JSON_SUBPROTOCOL
from parlour_server.limits import Limits
from parlour_server.network import tls
from parlour_server.network.frames import least_size, short_message
from parlour_server.network.handshakes import HandshakeQueue
from parlour_server.network.pages import answer_to_unreadable

SECONDS_IN_A_TURN = 0.002  # Of one connection's work, before the others have theirs.
BYTES_AT_ONCE = 4096
# So a silent peer is pinged after 5 to 10 s, and cut off after 15 to 20.
SECONDS_BETWEEN_CHECKS = 5
SECONDS_TO_CLOSE = 1
SECONDS_OF_SILENCE = 3.5  # Parlour's own clients ping every three.

OPEN = State.OPEN  # Looking up a member of an enum is slow.

log = logging.getLogger("parlour")
# The library logs each stray probe of the port with a traceback.
_library_log = logging.getLogger("parlour.websockets")
_library_log.setLevel(logging.CRITICAL)


class Receiver(Protocol):
    def receive(self, message: bytes | str) -> None: ...

    def end(self) -> None: ...


class Owner(Protocol):
    """What a socket tells the listener."""

    handshakes: HandshakeQueue
    certificate: tls.Certificate | None

    def add(self, socket: "Socket") -> None: ...

    def remove(self, socket: "Socket") -> None: ...

    def respond(self, socket: "Socket", request: Request) -> Response: ...

    def receiver_for(self, socket: "Socket", request: Request) -> Receiver: ...


class Socket(asyncio.Protocol):
    def __init__(self, owner: Owner, limits: Limits) -> None:
        self.websocket = ServerProtocol(
            max_size=limits.frame_bytes, logger=_library_log, select_subprotocol=_subprotocol
        )
        self.address = ""
        self.is_json = self.is_browser = False
        self.tls: tls.Tls | None = None
        self._owner = owner
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._receiver: Receiver | None = None
        self._has_spoken = False
        self._unread = self._request_start = b""
        self._events: deque[Event] = deque()
        self._fragments: list[Frame] = []
        self._bytes_in_library = 0  # Of a frame that it has begun to read.
        self._silent_checks = 0
        self._heard_at = perf_counter()
        self._is_behind = self._is_lost = self._is_closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport: asyncio.Transport = transport  # type: ignore[assignment]
        self.transport.set_write_buffer_limits(self._limits.unread_bytes)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._timer = self._loop.call_later(self._limits.seconds_to_hello, self.abort)
        self._owner.add(self)

    def data_received(self, data: bytes) -> None:
        if not (self.tls or self._is_behind) and self._take_if_short(data):
            return
        if not self._has_spoken and data.startswith(tls.FIRST_BYTE):
            if self._owner.certificate is None:
                self.abort()
                return
            self.tls = tls.Tls(self._owner.certificate.context)
        self._has_spoken = True
        self._unread += data
        if self._is_behind:
            return
        if self._receiver:
            self._read()
        else:
            self._is_behind = True
            self.transport.pause_reading()
            self._owner.handshakes.add(self._read)

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_lost = True
        self._timer.cancel()
        self._owner.remove(self)
        if not self._is_behind:
            self._end()

    def pause_writing(self) -> None:
        self.abort()  # A peer that does not read would make us hold its messages without end.

    def send(self, frame: bytes) -> None:
        """One that `frames.framed` has made."""
        if self.websocket.state is OPEN and not self.transport.is_closing():
            self.transport.write(self.tls.encrypt(frame) if self.tls else frame)

    def close(self, code: int, reason: str) -> None:
        if self.websocket.state is OPEN:
            self.websocket.send_close(code, reason)
            self._write()
        self._abort_soon()

    def abort(self) -> None:
        self.transport.abort()

    def ping_if_silent(self) -> bool:
        if is_silent := perf_counter() - self._heard_at > SECONDS_OF_SILENCE:
            self._ping()
        return is_silent

    def _ping(self) -> None:
        if self.websocket.state is OPEN:
            self.websocket.send_ping(b"")
            self._write()

    def _read(self) -> None:
        self._silent_checks, self._heard_at = 0, perf_counter()
        try:
            self._handle_for_a_turn()
            if self.websocket.writes:
                self._write()
            if self.tls and self.tls.peer_has_closed:
                self.transport.close()
        except Exception as error:
            if not isinstance(error, ssl.SSLError):  # That is the peer's fault, or its choice.
                log.exception("A fault in the connection from %s", self.address)
            self._unread, self._events = b"", deque()
            self.abort()
        was_behind, is_behind = self._is_behind, bool(self._events or self._unread)
        self._is_behind = is_behind
        if is_behind != was_behind and not self.transport.is_closing():
            (self.transport.pause_reading if is_behind else self.transport.resume_reading)()
        if is_behind:
            self._loop.call_soon(self._read)
        elif self._is_lost:
            self._end()

    def _handle_for_a_turn(self) -> None:
        until, events = perf_counter() + SECONDS_IN_A_TURN, self._events
        while (events or self._unread) and perf_counter() < until:
            if not events:
                data, self._unread = self._unread[:BYTES_AT_ONCE], self._unread[BYTES_AT_ONCE:]
                self._take_bytes(self.tls.decrypt(data) if self.tls else data)
            elif isinstance(event := events.popleft(), Frame):
                self._take(event)
            elif not self._is_lost:
                self._answer(event)

    def _take_if_short(self, data: bytes) -> bool:
        """Nearly every read is one short message, which need not go through the library."""
        if self._bytes_in_library or self._fragments or self.websocket.state is not OPEN:
            return False
        if self._receiver and (message := short_message(data)):
            self._silent_checks, self._heard_at = 0, perf_counter()
            self._receiver.receive(message)
            return True
        return False

    def _take_bytes(self, data: bytes) -> None:
        if self._receiver is None:
            self._take_request(data)
        elif not self._take_if_short(data):
            self._bytes_in_library += len(data)
            self.websocket.receive_data(data)
        self._events += self.websocket.events_received()

    def _take_request(self, data: bytes) -> None:
        self._request_start = (self._request_start + data[:16])[:16]
        had_ended = self.websocket.eof_sent
        self.websocket.receive_data(data)
        if not had_ended and self.websocket.writes == [b""]:  # The library hangs up with no answer.
            self.websocket.writes.insert(0, answer_to_unreadable(self._request_start).serialize())
        if self.tls and not (had_ended or self.transport.is_closing()):
            self.transport.write(self.tls.encrypt())

    def _answer(self, request: Request | Response) -> None:
        assert isinstance(request, Request)
        if self.websocket.state is State.CONNECTING and not self.websocket.eof_sent:
            response = self._owner.respond(self, request)
            self.is_json = "Sec-WebSocket-Protocol" in response.headers
            self.is_browser = self.is_json and "Origin" in request.headers
            self.websocket.send_response(response)
            self._write()
        if self.websocket.state is OPEN:
            self._receiver = self._owner.receiver_for(self, request)
            self._timer.cancel()
            self._timer = self._loop.call_later(SECONDS_BETWEEN_CHECKS, self._check)

    def _take(self, frame: Frame) -> None:
        self._bytes_in_library = max(0, self._bytes_in_library - least_size(frame))
        if frame.opcode > Opcode.BINARY or self._receiver is None:
            return  # The library has seen to a ping or a close.
        if frame.data or not self._fragments:  # Empty ones count against no limit.
            self._fragments.append(frame)
        if frame.fin:
            frames, self._fragments = self._fragments, []
            data = b"".join(each.data for each in frames)
            try:
                message = data.decode() if frames[0].opcode is Opcode.TEXT else data
            except UnicodeDecodeError:
                self.websocket.fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
                self._events.clear()
            else:
                self._receiver.receive(message)

    def _write(self) -> None:
        """What the library has to say: a response, a ping or a pong, a close."""
        pieces = self.websocket.data_to_send()
        if not pieces or self.transport.is_closing():
            return
        data, is_the_end = b"".join(pieces), not pieces[-1]  # The library's sign for that.
        if self.tls:
            data = self.tls.encrypt(data) + (self.tls.close() if is_the_end else b"")
        self.transport.write(data)
        if is_the_end and not self.transport.is_closing():
            with suppress(OSError):  # The peer may have reset the connection already.
                self.transport.write_eof()  # Closing could lose what the peer has yet to read.
            if self._receiver:
                self._abort_soon()

    def _check(self) -> None:
        if self._silent_checks == 3:
            self.abort()
            return
        if self._silent_checks == 1:
            self._ping()
        self._silent_checks += 1
        self._timer = self._loop.call_later(SECONDS_BETWEEN_CHECKS, self._check)

    def _abort_soon(self) -> None:
        if not (self._is_closing or self._is_lost):
            self._is_closing = True
            self._timer.cancel()
            self._timer = self._loop.call_later(SECONDS_TO_CLOSE, self.abort)

    def _end(self) -> None:
        receiver, self._receiver = self._receiver, None
        if receiver:
            receiver.end()


def _subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return Subprotocol(JSON_SUBPROTOCOL) if JSON_SUBPROTOCOL in offered else None
