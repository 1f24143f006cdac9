"""Opening a socket to a server, with a plain sentence for each way in which that fails."""

import asyncio
import socket
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from aiohappyeyeballs import start_connection
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from parlour_protocol import SERVER_ID_HEADER
from parlour_protocol.address import Address
from parlour_protocol.server_keys import checked_by_key, key_in
from parlour_protocol.text import clean

SECONDS_BETWEEN_PINGS = 3
SECONDS_TO_ANSWER = 5


class CannotConnect(Exception):
    """There is no connection, and trying again will not help by itself. The text says why."""


class TurnedAway(CannotConnect):
    """By a Parlour server, which has said why."""


class Kicked(CannotConnect):
    """By a host. The player may come back."""


class KeyChanged(CannotConnect):
    def __init__(self, address: Address, key: str) -> None:
        self.key = key
        self.explanation = (
            f"The server at {address} is not the one that you know: it has another key. Its host "
            "may have set it up anew, or someone may be posing as it. It has been sent no secret. "
            "The host's screen (m) shows its key. Ask whether that is now"
        )
        super().__init__(f"{self.explanation} {key}. If it is, add: --server-key {key}")


class Server(NamedTuple):
    id: str  # Anyone can show any id.
    key: str | None  # Only its holder can show a key. None on a plain link.

    @property
    def label(self) -> str:
        """What its secrets are filed under. The id is in it, as servers may share a certificate."""
        return f"{self.key} {self.id}" if self.key else self.id


@dataclass(frozen=True)
class Security:
    """What a server must show. With neither, any key does, and the caller is to check it."""

    authority: ssl.SSLContext | None = None
    key: str | None = None


def trusting(certificate: str) -> ssl.SSLContext:
    """Verify servers against this certificate: their own, or that of the authority behind it."""
    try:
        context = ssl.create_default_context(cafile=certificate)
    except OSError as error:
        raise ValueError(f"{certificate} is not a PEM certificate ({error.strerror}).") from None
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


class _KeyChecking(ClientConnection):
    """It looks at the key before it sends even its headers."""

    def __init__(self, address: Address, wanted: str | None, *given: Any, **how: Any) -> None:
        super().__init__(*given, **how)
        self.key: str | None = None
        self._address = address
        self._wanted = wanted

    async def handshake(self, *given: Any, **how: Any) -> None:
        if tls := self.transport.get_extra_info("ssl_object"):
            self.key = key_in(tls.getpeercert(binary_form=True))
            if self._wanted not in (None, self.key):
                raise KeyChanged(self._address, self.key)
        await super().handshake(*given, **how)


async def reach(hosts: Sequence[str], port: int, seconds: float) -> socket.socket:
    """The first to answer of a machine's addresses, some of which may be dead."""
    look_up = partial(asyncio.get_running_loop().getaddrinfo, port=port, type=socket.SOCK_STREAM)
    async with asyncio.timeout(seconds):
        found = [entry for host in hosts for entry in await look_up(host)]
        return await start_connection(found, happy_eyeballs_delay=0.15)


async def dial(
    address: Address, security: Security | None, headers: dict[str, str] | None = None
) -> tuple[ClientConnection, Server]:
    """The link is plain only if `security` is None, however the address is spelt."""
    try:
        link = await connect(
            address._replace(secure=security is not None).url,
            sock=await reach([address.host], address.port, SECONDS_TO_ANSWER),
            ssl=(security.authority or checked_by_key()) if security else None,
            create_connection=partial(_KeyChecking, address, security and security.key),  # type: ignore[arg-type]
            additional_headers=headers,
            compression=None,
            open_timeout=SECONDS_TO_ANSWER,
            ping_interval=SECONDS_BETWEEN_PINGS,
            ping_timeout=3,
            close_timeout=0.3,
        )
    except (OSError, WebSocketException, ValueError) as error:
        if isinstance(error, InvalidStatus) and SERVER_ID_HEADER in error.response.headers:
            raise TurnedAway(clean(error.response.body.decode(errors="replace"))[:300]) from error
        raise CannotConnect(_explain(error, address)) from error
    assert isinstance(link, _KeyChecking) and link.response is not None
    for server_id in link.response.headers.get_all(SERVER_ID_HEADER):
        if server_id.isalnum():  # Or it could be made to look like another server's label.
            return link, Server(server_id, link.key)
    await link.close()
    raise CannotConnect(not_parlour(address))


def not_parlour(address: Address) -> str:
    return (
        f"Something answers at {address}, but not a Parlour server. Check the address and port. "
        "If they are right, its host must update Parlour: this one sends nothing unencrypted."
    )


def _explain(error: Exception, address: Address) -> str:
    host, port = address.host, address.port
    match error:
        case socket.gaierror() | UnicodeError():
            return (
                f"No machine called {host} was found. Check the spelling, "
                "or use the address that the server printed."
            )
        case ssl.SSLCertVerificationError():
            return (
                f"The certificate of {host} cannot be trusted "
                f"({error.verify_message.rstrip('.')}). Check the address, "
                "or get the host's certificate and give it with --ca."
            )
        case TimeoutError():
            return (
                f"{host} did not answer. Check that you are on the same network, "
                f"that its server is running, that the host's firewall lets in TCP port {port}, "
                "and that its Parlour is up to date."
            )
        # A ValueError is a redirect.
        case ssl.SSLError() | WebSocketException() | ConnectionResetError() | ValueError():
            return not_parlour(address)
        case ConnectionRefusedError():
            return (
                f"{host} refused the connection: no server is running on port {port}. "
                "Ask the host to start one, or check the port."
            )
    return f"{host} cannot be reached. Check the address, and that you are on the same network."
