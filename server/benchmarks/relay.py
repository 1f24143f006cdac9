"""The baseline: a bare relay that unpacks a move and sends one small state to two players."""

from contextlib import suppress

import msgpack
import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from parlour_system.open_files import raise_file_limit

rooms: dict[str, list[ServerConnection]] = {}


async def relay(socket: ServerConnection) -> None:
    code, pair = "", [socket]
    with suppress(ConnectionClosed):
        async for frame in socket:
            assert isinstance(frame, bytes)
            request = msgpack.unpackb(frame)
            if request["type"] == "create":
                rooms[code := str(len(rooms))] = pair
            elif request["type"] == "join":
                (pair := rooms[code := request["room"]]).append(socket)
            broadcast(
                pair,
                msgpack.packb({"type": "state", "room": code, "board": "X...O....", "turn": 0}),
            )


async def main() -> None:
    raise_file_limit()
    async with serve(relay, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main())
