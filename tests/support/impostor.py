"""Servers that only look like Parlour's."""

import asyncio
import ssl
from contextlib import asynccontextmanager

import msgpack
import trustme
from websockets.asyncio.server import serve

from parlour_protocol.server_keys import proof, token_hash


@asynccontextmanager
async def fake_server(answer, server_id, port=0, tls=True, authority=None):
    """With a key of its own. Gives its address."""

    def sign(_, __, response):
        response.headers["Parlour-Server"] = server_id

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    (authority or trustme.CA()).issue_cert("127.0.0.1").configure_cert(context)
    how = {"process_response": sign, "ssl": context if tls else None}
    async with serve(answer, "127.0.0.1", port, **how) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


class Impostor:
    """It asks for the password, answers a proof with the same proof, and keeps all it is sent."""

    def __init__(self, stolen_token=None):
        self.stolen_token, self.key = stolen_token, None
        self.heard = []
        self.was_visited = asyncio.Event()

    async def __call__(self, link):
        self.was_visited.set()
        async for frame in link:
            self.heard.append(request := msgpack.unpackb(frame))
            reply = {"type": "error", "code": "bad_password", "message": "The password, please."}
            if request["type"] == "recognise":
                reply = {"type": "recognised", "proof": request["proof"]}
                if self.stolen_token:
                    reply["proof"] = proof(token_hash(self.stolen_token), "server", self.key)
            await link.send(msgpack.packb(reply))
