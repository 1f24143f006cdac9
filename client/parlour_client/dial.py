"""Opening a socket to a server, with a plain sentence for each way in which that fails."""

import socket

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from parlour_client.address import Address
from parlour_protocol import SERVER_ID_HEADER
from parlour_protocol.text import clean

SECONDS_TO_ANSWER = 5


class CannotConnect(Exception):
    """There is no connection, and trying again will not help by itself. The text says why."""


async def dial(address: Address) -> tuple[ClientConnection, str]:
    """Returns the socket and the server's lasting id."""
    try:
        link = await connect(
            address.url,
            proxy=None,  # Or even a LAN address would go through `http_proxy`.
            compression=None,
            open_timeout=SECONDS_TO_ANSWER,
            ping_interval=2,
            ping_timeout=3,
            close_timeout=0.3,
        )
    except (OSError, WebSocketException, UnicodeError) as error:
        raise CannotConnect(_explain(error, address)) from error
    assert link.response is not None
    for server_id in link.response.headers.get_all(SERVER_ID_HEADER):
        return link, server_id
    await link.close()
    raise CannotConnect(not_parlour(address))


def not_parlour(address: Address) -> str:
    return f"Something answers at {address}, but not a Parlour server. Check the address and port."


def _explain(error: Exception, address: Address) -> str:
    host, port = address.host, address.port
    match error:
        case socket.gaierror() | UnicodeError():
            return (
                f"No machine called {host} was found. Check the spelling, "
                "or use the address that the server printed."
            )
        case TimeoutError():
            return (
                f"{host} did not answer. Check that you are on the same network, "
                f"and that the host's firewall lets in TCP port {port}."
            )
        case InvalidStatus(response=response) if SERVER_ID_HEADER in response.headers:
            return clean(response.body.decode(errors="replace"))[:300]
        case WebSocketException() | ConnectionResetError():
            return not_parlour(address)
        # A name with several addresses that all refuse comes as one error with no number.
        case ConnectionRefusedError() | OSError(errno=None):
            return (
                f"{host} refused the connection: no server is running on port {port}. "
                "Ask the host to start one, or check the port."
            )
    return f"{host} cannot be reached. Check the address, and that you are on the same network."
