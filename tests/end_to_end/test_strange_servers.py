"""The client trusts no server."""

import asyncio
from asyncio.subprocess import PIPE

import msgpack
import pytest

from support.impostor import fake_server
from support.plain import plain
from support.process import BIN

EVIL = "a\x1b]0;title\x07\x9b2J\u202e\nb"
WELCOME = {
    "type": "welcome",
    "name": EVIL,
    "token": "t",
    "games": ["tictactoe"],
    "parked": [],
    "room": EVIL,
}
STATE = {"type": "state", "room": EVIL, "game": "tictactoe", "version": 1, "status": "playing"}
STATE |= {"seats": [{"name": EVIL, "online": True}] * 2, "you": 0, "to_act": [0], "acted": 0}
STATE |= {"view": {"board": "\x1b[2J.........", "last": None, "line": []}, "winners": None}
STATE |= {"events": [{"type": "did", "name": EVIL, "what": "sat"}], "reason": None}
STATE |= {"chat": [{"room": EVIL, "name": EVIL, "text": EVIL, "id": 1}]}


@pytest.fixture
def stranger(stack):
    """A server that greets with these messages. Gives its address, and the requests' types."""

    async def start(*greeting):
        asked = []

        async def answer(link):
            async for frame in link:
                asked.append((request := msgpack.unpackb(frame))["type"])
                usual = {"list": {"type": "lobby", "rooms": [], "total": 0, "names": [EVIL]}}
                usual |= {
                    "unfinished": {"type": "unfinished", "rooms": []},
                    "leave": {"type": "left"},
                    "catalogue": {"type": "catalogue", "games": [], "requests": []},
                    "invitation": {"type": "invitation", "commands": [], "links": [], "ssh": []},
                }
                error = {"type": "error", "code": "bad_message", "message": EVIL}
                for reply in greeting if asked == ["hello"] else [usual.get(asked[-1], error)]:
                    await link.send(msgpack.packb(reply | {"ref": request.get("ref")}))

        return await stack.enter_async_context(fake_server(answer, "stranger")), asked

    return start


def is_only_text(said):
    return "a]0;title2J b" in said and said.replace("\n", "").isprintable()


async def test_no_escape_sequence_gets_through_names_chat_views_or_refusals(stranger):
    address, _ = await stranger(WELCOME, STATE)
    assert is_only_text(await plain(f"join {address} --name Ann", "look\nhint\nquit\n"))


async def test_nor_through_a_refused_hello(stranger):
    address, _ = await stranger({"type": "error", "code": "bad_version", "message": EVIL})
    client = await asyncio.create_subprocess_exec(
        BIN / "parlour", "join", address, stdin=PIPE, stderr=PIPE
    )
    assert is_only_text((await client.communicate(b""))[1].decode())


async def test_a_game_that_is_not_known_is_never_acted_in(stranger, terminal):
    address, asked = await stranger(WELCOME, STATE | {"game": "go"})
    assert "does not know that game" in await plain(f"join {address} --name Ann", "")
    assert "leave" not in asked
    asked.clear()
    ann = await terminal("join", address)
    await ann.sees("does not know")
    await ann.press("\r", "None yet")
    assert "leave" not in asked
