"""What a request gets that asks for no websocket."""

import asyncio
import json
from collections.abc import Callable, Mapping
from http import HTTPStatus

from websockets.http11 import Request, Response

from parlour_protocol import PROTOCOL_VERSION
from parlour_server.network.origins import host_of
from parlour_server.network.sockets import Socket

Health = Callable[[], Mapping[str, int | str]]

HOW_TO_JOIN = """This is a Parlour server: a game room that is played in the terminal.

Install Parlour, and run:

    parlour join {address}
"""


def page(socket: Socket, request: Request, health: Health, is_secure: bool) -> Response:
    if request.path.partition("?")[0] != "/healthz":
        # Plain text, so that a browser reads nothing in the visitor's own header as markup.
        address = "wss://" * is_secure + host_of(request)
        return socket.websocket.reject(HTTPStatus.OK, HOW_TO_JOIN.format(address=address))
    facts = {**health(), "protocol": PROTOCOL_VERSION, "tasks": len(asyncio.all_tasks())}
    status = HTTPStatus.OK if facts["status"] == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
    response = socket.websocket.reject(status, json.dumps(facts) + "\n")
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "application/json"
    return response
