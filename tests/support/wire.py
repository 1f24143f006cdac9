"""A client that knows only the documented wire format, and none of the project's code."""

import asyncio
import itertools
import os
import urllib.request
from http.client import HTTPConnection

import msgpack
from websockets.asyncio.client import connect

PATIENCE = float(os.environ.get("PARLOUR_PATIENCE", 60))  # Seconds. Less shows a failure sooner.


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.state = self.welcome = None
        self.pushed = []
        self._refs = itertools.count(1)

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(url, proxy=None, compression=None, **options))

    def drop(self):
        self.socket.transport.abort()

    async def receive(self):
        message = msgpack.unpackb(await asyncio.wait_for(self.socket.recv(), PATIENCE))
        if message["type"] == "state":
            self.state = message
        if "ref" not in message:
            self.pushed.append(message)
        return message

    async def send(self, type, **fields):
        if self.state and type != "join":
            fields.setdefault("room", self.state["room"])
        ref = next(self._refs)
        await self.socket.send(msgpack.packb({"type": type, "ref": ref, **fields}))
        return ref

    async def ask(self, type, **fields):
        ref = await self.send(type, **fields)
        return await self.next(lambda message: message.get("ref") == ref)

    async def next(self, wanted):
        while not wanted(message := await self.receive()):
            pass
        return message

    async def until(self, wanted):
        while not (self.state and wanted(self.state)):
            await self.receive()
        return self.state

    async def my_turn(self):
        return await self.until(lambda s: s["you"] in s["to_act"] or s["status"] == "over")


async def get(url, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(url.replace("ws", "http", 1), headers=headers)
    with await asyncio.to_thread(opener.open, request) as response:
        return response.read().decode()


async def fetch(listener, path, method="GET", body=None, **headers):
    def get():
        connection = HTTPConnection("127.0.0.1", listener.port)
        connection.request(
            method, path, body, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.headers, response.read()

    return await asyncio.to_thread(get)
