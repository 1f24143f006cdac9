"""Staying connected to a server, and matching its answers to their requests."""

import asyncio
import random
import secrets
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Self, TypeVar

from msgspec import ValidationError
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from parlour_client.net.dial import (
    SECONDS_TO_ANSWER,
    CannotConnect,
    KeyChanged,
    Kicked,
    Security,
    Server,
    dial,
    not_parlour,
)
from parlour_client.net.kept_names import plain_token
from parlour_client.net.pushed import Pushed
from parlour_client.net.reading import read_reply
from parlour_client.net.trust import KeyCheck
from parlour_client.profile import DamagedProfile, OwnProfile, Profile
from parlour_protocol import PROTOCOL_VERSION, codec, replies, requests
from parlour_protocol.address import Address, read_address
from parlour_protocol.phrases import phrase
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Reply, State
from parlour_protocol.requests import Request
from parlour_protocol.server_keys import read_server_key
from parlour_protocol.text import clean
from parlour_system.folders import home

R = TypeVar("R", bound=Reply)
Listener = Callable[[Reply | None], None]

# Refusals that connecting again would only repeat, or turn into a fight over the seat.
_FINAL = {"replaced", "signed_out", "kicked", "banned"}
_FINAL |= {"bad_version", "bad_name", "name_taken", "bad_password"}
JOIN_AGAIN = "It has been sent no secret. Join again, to choose whether to go in."
_RETRY_SECONDS = (0.1, 0.3, 0.6, 1.0, 1.5)


class LinkLost(Exception):
    """The link dropped before the answer came. The request may or may not have been done."""


class Link(Pushed):
    def __init__(
        self,
        address: str,
        name: str,
        *,
        token: str | Callable[[Server], str] | None = None,
        keep_name: bool = False,
        pin: str | None = None,
        ask_to_come_in: bool = False,
        password: str | Callable[[Server], str | None] | None = None,
        host_key: str | Callable[[Server], str | None] | None = None,
        tls: ssl.SSLContext | None = None,
        server_key: str | None = None,
        profile: Profile | None = None,
        relocate: Callable[[str], Awaitable[str | None]] | None = None,
    ) -> None:
        super().__init__()
        self.address: Address = read_address(address)
        is_plain = address.strip().lower().startswith("ws://") and server_key is None
        key = None if server_key is None else read_server_key(server_key)
        self.security = None if is_plain else Security(tls, key)
        self.name = name
        self._profile = profile or (_own_profile() if keep_name and not is_plain else Profile())
        token = token or (self._kept_token if keep_name else None)
        self.token = token if isinstance(token, str) else secrets.token_urlsafe(32)
        self.server = Server("", None)
        self.games: list[str] = []
        self.pin, self.asks_to_come_in = pin, ask_to_come_in  # For the first hello.
        self.online = False
        self.was_closed_by_host = False  # It may be opened again, so reconnecting goes on.
        self.ended: CannotConnect | None = None
        self.headers: dict[str, str] = {}  # For an SSH door: whom it speaks for.
        self.carry_code: str | None = None  # Stands for the name and the token, in the first hello.
        self._token_for = token if callable(token) else None
        self._password = password
        self._host_key = host_key
        self._relocate = relocate
        self._socket: ClientConnection | None = None
        self._reader: asyncio.Task[None] | None = None
        self._refs = count(1)
        self._asked: dict[int, asyncio.Future[Reply | None]] = {}
        self._listeners: list[Listener] = []

    async def __aenter__(self) -> Self:
        return await self.open()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> Self:
        await self._greet(self.address)
        self._reader = asyncio.create_task(self._stay_connected())
        return self

    async def close(self) -> None:
        """Hang up. A seat is kept: it is `leave` that gives one up."""
        if self._reader:
            self._reader.cancel()
            await asyncio.wait([self._reader])
        if self._socket:
            await self._socket.close()

    def listen(self, callback: Listener) -> Callable[[], None]:
        """Hear every message, and None when the link comes or goes. Returns the way to stop."""
        self._listeners.append(callback)
        return lambda: self._listeners.remove(callback)

    async def wait_until(self, ready: Callable[[], object]) -> None:
        changed = asyncio.Event()
        stop_listening = self.listen(lambda _: changed.set())
        try:
            while not ready():
                if self.ended:
                    raise self.ended
                await changed.wait()
                changed.clear()
        finally:
            stop_listening()

    async def ask(self, request: Request, answer: type[R]) -> R:
        """Send any request and wait for its answer. Raises Refusal for an `error`."""
        while (
            isinstance(reply := await self._exchange(request), replies.Error) and reply.retry_after
        ):
            await asyncio.sleep(reply.retry_after)
        return expect(reply, answer)

    async def unlock(self, host_key: str) -> None:
        """Become a host, also after a reconnection."""
        await self.ask(requests.Unlock(host_key[:256]), replies.Done)
        self._host_key, self.is_host = host_key, True

    @property
    def server_key(self) -> str | None:
        return self.server.key

    @property
    def outage(self) -> str:
        """What to tell the player while the link is down."""
        return phrase("link.closed") if self.was_closed_by_host else "Reconnecting…"

    async def _exchange(self, request: Request) -> Reply | None:
        await self.wait_until(lambda: self.online)
        assert self._socket is not None
        ref = next(self._refs)
        self._asked[ref] = asyncio.get_running_loop().create_future()
        try:
            with suppress(ConnectionClosed):  # The reader notices too, and ends the wait.
                await self._socket.send(codec.encode(replace(request, ref=ref)))
            return await self._asked[ref]
        finally:
            del self._asked[ref]

    def _kept_token(self, server: Server) -> str:
        if server.key is None:
            return plain_token(clean(self.name), server.id)
        token = self._profile.token(server.label, clean(self.name))
        if (trouble := self._profile.take_trouble()) and not self.server.id:
            raise CannotConnect(trouble)  # Better than taking a name that the next run cannot have.
        return token

    async def _check(self, socket: ClientConnection, server: Server, address: Address) -> None:
        known = self.server
        if known.id not in ("", server.id):
            raise Refusal("replaced", f"A different server now answers at {address}. {JOIN_AGAIN}")
        if self.security and server.key:
            await KeyCheck(socket, server, address, self.security).run(
                self._profile, clean(self.name)
            )
            if known != server and known.label in self._profile.memory.keys:
                raise KeyChanged(address, server.key)  # Another client here has let it in.

    async def _greet(self, address: Address) -> None:
        socket, server = await dial(address, self.security, self.headers)
        pushes: list[Reply] = []
        try:
            await self._check(socket, server, address)
            if self._token_for and not self.carry_code:
                self.token = self._token_for(server)
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                state = await self._say_hello(socket, self._hello(server), pushes)
        except BaseException as error:
            await socket.close()
            if isinstance(error, (ConnectionClosed, TimeoutError, LinkLost)):
                raise CannotConnect(f"{address} hung up. Try again.") from error
            if isinstance(error, ValidationError):
                raise CannotConnect(not_parlour(address)) from error
            raise
        self._socket, self.server, self.address = socket, server, address
        self.state, self.online = state, True
        if state:
            self._tell(state)
        for reply in pushes:
            self._take(reply)
        self._tell(None)

    def _hello(self, server: Server) -> requests.Hello:
        password, host_key = (
            secret(server) if callable(secret) else secret
            for secret in (self._password, self._host_key)
        )
        password = password and password.encode(errors="replace").decode()
        return requests.Hello(
            PROTOCOL_VERSION,
            clean(self.name),
            self.token,
            password,
            self.carry_code,
            host_key or None,
            pin=self.pin,
            ask=self.asks_to_come_in,
        )

    async def _say_hello(
        self, socket: ClientConnection, hello: requests.Hello, pushes: list[Reply]
    ) -> State | None:
        """Whatever else comes meanwhile is added to `pushes`."""

        async def next_reply(kind: type[R], request: Request | None = None) -> R:
            if request:
                await socket.send(codec.encode(request))
            while not isinstance(reply := read_reply(await socket.recv()), (kind, replies.Error)):
                pushes.extend(filter(None, [reply]))
            if isinstance(reply, replies.Error) and reply.retry_after:
                await asyncio.sleep(reply.retry_after)
                return await next_reply(kind, request)
            return expect(reply, kind)

        welcome = await next_reply(replies.Welcome, hello)
        self.name, self.token, self.games = welcome.name, welcome.token, welcome.games
        self.is_host, self.ignoring = welcome.host, welcome.ignoring
        self.pin, self.asks_to_come_in, self.slow_games = None, False, []
        if self.carry_code or welcome.name != hello.name:
            self.carry_code = self._token_for = None
        if welcome.room is None:
            if not (self.state and (self.state.room in welcome.parked or self.state.days)):
                return None
            with suppress(Refusal):
                return await next_reply(State, requests.Join(self.state.room))
            return None
        return await next_reply(State)

    async def _stay_connected(self) -> None:
        reason, kind = "The connection is closed.", CannotConnect
        try:
            while True:
                await self._read()
                assert self._socket is not None
                self.was_closed_by_host = self._socket.close_code == CloseCode.GOING_AWAY
                self._go_offline()
                await self._reconnect()
        except Refusal as refusal:
            reason, kind = refusal.message, Kicked if refusal.code == "kicked" else kind
        except KeyChanged:
            reason = f"The server at {self.address} now has another key. {JOIN_AGAIN}"
        finally:
            self.ended = kind(reason)
            self._go_offline()

    async def _read(self) -> None:
        assert self._socket is not None
        with suppress(ConnectionClosed):
            async for frame in self._socket:
                try:
                    reply = read_reply(frame)
                except (Refusal, ValidationError):
                    continue  # A newer server may say what this client cannot read.
                if isinstance(reply, replies.Error) and reply.code in _FINAL and not reply.ref:
                    raise Refusal(reply.code, reply.message)
                if reply is not None:
                    self._take(reply)

    def _take(self, reply: Reply) -> None:
        reply = self._note(reply)
        if reply.ref in self._asked and not self._asked[reply.ref].done():
            self._asked[reply.ref].set_result(reply)
        self._tell(reply)

    def _go_offline(self) -> None:
        self.online = False
        self._forget_open_questions()
        for answer in self._asked.values():
            if not answer.done():
                answer.set_result(None)
        self._tell(None)

    async def _reconnect(self) -> None:
        for attempt in count():
            # The jitter keeps a whole room from knocking at the same instant.
            delay = _RETRY_SECONDS[min(attempt, len(_RETRY_SECONDS) - 1)]
            await asyncio.sleep(delay * random.uniform(0.7, 1.3))
            address = self.address
            with suppress(CannotConnect):
                if attempt % 3 == 2 and self._relocate:
                    moved_to = await self._relocate(self.server.id)
                    address = read_address(moved_to) if moved_to else address
            try:
                await self._greet(address)
                return
            except (CannotConnect, Refusal) as error:
                is_elsewhere = address[:2] != self.address[:2]
                code = error.code if isinstance(error, Refusal) else None
                if isinstance(error, KeyChanged) or code == "replaced":
                    if not is_elsewhere:  # Anyone can announce our server's id somewhere else.
                        raise
                elif code in _FINAL:
                    raise

    def _tell(self, reply: Reply | None) -> None:
        for listener in list(self._listeners):
            listener(reply)


def _own_profile() -> OwnProfile:
    try:
        return OwnProfile(home())
    except DamagedProfile as error:
        raise CannotConnect(str(error)) from None


def expect(reply: Reply | None, kind: type[R]) -> R:
    if isinstance(reply, replies.Error):
        raise Refusal(reply.code, reply.message)
    if not isinstance(reply, kind):
        raise LinkLost(phrase("link.lost"))
    return reply
