"""Opening a socket to a server, with a plain sentence for each way in which that fails."""

import socket
import ssl

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from parlour_client.net.sockets import reach
from parlour_protocol import SERVER_ID_HEADER
from parlour_protocol.address import Address
from parlour_protocol.text import clean

SECONDS_BETWEEN_PINGS = 3
SECONDS_TO_ANSWER = 5


class CannotConnect(Exception):
    """There is no connection, and trying again will not help by itself. The text says why."""


def trusting(certificate: str, any_name: bool = False) -> ssl.SSLContext:
    """Verify servers against this certificate: their own, or that of the authority behind it."""
    try:
        context = ssl.create_default_context(cafile=certificate)
    except OSError as error:
        raise ValueError(f"{certificate} is not a PEM certificate ({error.strerror}).") from None
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.check_hostname = not any_name
    return context


async def dial(
    address: Address, tls: ssl.SSLContext | None = None, headers: dict[str, str] | None = None
) -> tuple[ClientConnection, str]:
    """Returns the socket and the server's lasting id."""
    try:
        link = await connect(
            address.url,
            sock=await reach([address.host], address.port, SECONDS_TO_ANSWER),
            ssl=(tls or ssl.create_default_context()) if address.secure else None,
            additional_headers=headers,
            compression=None,
            open_timeout=SECONDS_TO_ANSWER,
            ping_interval=SECONDS_BETWEEN_PINGS,
            ping_timeout=3,
            close_timeout=0.3,
        )
    except (OSError, WebSocketException, ValueError) as error:
        raise CannotConnect(_explain(error, address)) from error
    assert link.response is not None
    for server_id in link.response.headers.get_all(SERVER_ID_HEADER):
        return link, server_id
    await link.close()
    raise CannotConnect(not_parlour(address))


def not_parlour(address: Address) -> str:
    return (
        f"Something answers at {address}, but not a Parlour server. Check the address and port, "
        "and that it begins with wss:// if, and only if, the server uses TLS."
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
        case ssl.SSLError():
            return f"{host} does not speak TLS on port {port}. Leave out the wss://."
        case TimeoutError():
            return (
                f"{host} did not answer. Check that you are on the same network, "
                f"and that the host's firewall lets in TCP port {port}."
            )
        case InvalidStatus(response=response) if SERVER_ID_HEADER in response.headers:
            return clean(response.body.decode(errors="replace"))[:300]
        case WebSocketException() | ConnectionResetError() | ValueError():  # The last: a redirect.
            return not_parlour(address)
        case ConnectionRefusedError():
            return (
                f"{host} refused the connection: no server is running on port {port}. "
                "Ask the host to start one, or check the port."
            )
    return f"{host} cannot be reached. Check the address, and that you are on the same network."
