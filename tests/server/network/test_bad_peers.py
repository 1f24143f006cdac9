"""Peers that send nonsense, too much, or nothing. PARLOUR_BAD_FRAMES sets how much nonsense."""

import asyncio
import json
import os
import random
import socket
import sys
from contextlib import suppress
from pathlib import Path

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from parlour_protocol import JSON_SUBPROTOCOL, codec
from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import REQUESTS
from parlour_server.games import GAMES
from parlour_server.limits import Limits
from support.wire import Wire

BAD_FRAMES = int(os.environ.get("PARLOUR_BAD_FRAMES", "3000"))
TYPES = list(codec.by_tag(REQUESTS))
FIELDS = sorted({field for kind in REQUESTS for field in kind.__struct_fields__})
INNER = sorted(
    {f for g in GAMES.values() for t in (g.move_type, g.options_type) for f in t.__struct_fields__}
)
ODD = [
    None,
    True,
    -1,
    0,
    5,
    500,
    2**64 - 1,
    -(2**63),
    1.5,
    float("nan"),
    "",
    "me",
    "bet",
    "\x1b[2J",
    b"x",
]
ODD += [[], [[]], {}, {b"x": 1}, msgpack.ExtType(1, b""), msgpack.Timestamp(0), *GAMES]

values = st.recursive(
    st.sampled_from(ODD) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(INNER), inner, max_size=3)
    ),
)
maps = st.builds(
    lambda kind, fields: msgpack.packb({"type": kind, **fields}),
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=5),
)


@settings(max_examples=200)
@given(st.binary(max_size=40) | maps)
def test_the_decoder_gives_a_request_or_a_refusal(frame):
    try:
        assert isinstance(codec.decode_request(frame), REQUESTS)
    except Refusal as refusal:
        assert refusal.code in ("bad_message", "bad_version") and refusal.message.isprintable()


@pytest.mark.parametrize(
    "bomb", [b"\xdd\xff\xff\xff\xff", b"\x91" * 8000, b"\x81\x80\x01"], ids=len
)
def test_the_decoder_refuses_a_huge_or_deep_or_oddly_keyed_move(bomb):
    frame = msgpack.packb({"type": "move", "room": "BCDF", "move": {"cell": None}})[:-1] + bomb
    with pytest.raises(Refusal, match="one msgpack map"):
        codec.decode_request(frame)


def test_the_decoder_refuses_a_value_that_cannot_be_stored():
    options = {"low": msgpack.Timestamp(0)}
    frame = msgpack.packb({"type": "create", "game": "guess", "options": options, "hints": None})
    with pytest.raises(Refusal, match="extension type"):
        codec.decode_request(frame)


def as_json(fields):
    return json.dumps(fields, skipkeys=True, default=repr).encode()


def nonsense(dice, room, pack):
    fields = {"type": dice.choice(TYPES), "room": room, "game": dice.choice(list(GAMES))}
    fields |= {name: {dice.choice(INNER): dice.choice(ODD)} for name in ("move", "options")}
    fields |= {name: dice.choice(ODD) for name in dice.sample(FIELDS, dice.randint(1, 3))}
    frame = bytearray(pack(fields))
    if dice.random() < 0.3:
        frame[dice.randrange(len(frame))] = dice.randrange(256)
    return dice.choice([frame, frame, frame, frame[:-1], dice.randbytes(dice.randrange(30))])


@pytest.mark.timeout(60 + BAD_FRAMES / 1000)
@pytest.mark.parametrize("is_json", [False, True], ids=["msgpack", "json"])
async def test_a_live_connection_answers_all_nonsense_and_lives(server_process, is_json):
    server, dice = (
        await server_process("--rate-limit=0", "--pace=60", "--think-ms=1"),
        random.Random(0),
    )
    pack, unpack = (as_json, json.loads) if is_json else (msgpack.packb, msgpack.unpackb)
    offered = [JSON_SUBPROTOCOL] if is_json else None
    async with connect(server.url, proxy=None, compression=None, subprotocols=offered) as link:

        async def send(frame):
            await link.send(frame.decode(errors="replace") if is_json else frame)

        async def hear_until(ref):
            heard = [unpack(await link.recv())]
            while heard[-1].get("ref") != ref:
                heard.append(unpack(await link.recv()))
            assert all(each.get("code") != "server_error" for each in heard), server.output
            return heard

        await send(pack({"type": "hello", "protocol": 1, "name": "Ann"}))
        for _ in range(BAD_FRAMES // 100):
            seating = {"game": dice.choice(list(GAMES)), "seats": ["me", "ai:easy"]}
            await send(pack({"type": "create", "ref": 1001, **seating}))
            room = (await hear_until(1001))[-1].get("room", "")
            for _ in range(100):
                await send(nonsense(dice, room, pack))
            await send(pack({"type": "ping", "ref": 1002}))
            # A few frames make sense by chance, and the engine answers its own later.
            assert len(await hear_until(1002)) >= 100
    assert "Traceback" not in server.output, server.output.partition("Traceback")[2][:2000]


async def limited(serve, **limits):
    return (await serve(limits=Limits(**limits))).url("127.0.0.1")


async def test_a_large_frame_closes_the_connection_with_its_reason(url, wire):
    ann = await wire(url, "Ann")
    await ann.socket.send(bytes(9000))
    with pytest.raises(ConnectionClosed, match="too big"):
        await ann.receive()


async def test_too_many_messages_are_refused_each_with_its_ref_and_a_flood_is_cut_off(serve, wire):
    ann = await wire(await limited(serve, messages_a_second=2), "Ann")
    refs = [await ann.send("list") for _ in range(50)]
    answers = [await ann.receive() for _ in refs]
    assert [answer["ref"] for answer in answers] == refs
    assert (answers[0]["type"], answers[-1]["code"]) == ("lobby", "rate_limited")
    with pytest.raises(ConnectionClosed, match="rate_limited"):
        for _ in range(5000):
            await ann.ask("list")


@pytest.mark.parametrize(
    ("limits", "status"), [({"per_address": 2}, 429), ({"connections": 2}, 503)]
)
async def test_too_many_connections(serve, wire, limits, status):
    url = await limited(serve, **limits)
    ann, _ = await wire(url, "Ann"), await wire(url)
    with pytest.raises(InvalidStatus, match=str(status)):
        await wire(url)
    assert (await ann.ask("list"))["type"] == "lobby"


async def test_a_peer_that_never_says_hello_is_dropped(serve, wire):
    silent = await wire(await limited(serve, seconds_to_hello=0.5))
    assert (await silent.receive())["code"] == "no_hello"
    await silent.socket.wait_closed()


def resident_bytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


@pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")
async def test_a_peer_that_stops_reading_is_cut_off_while_the_others_play_on(server_process, wire):
    server = await server_process("--rate-limit", 0)
    ann = await wire(server.url, "Ann")
    code = (await ann.ask("create", game="guess", options={"high": 10**9, "tries": 100}))["room"]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    deaf = await Wire.open(server.url, sock=narrow, ping_interval=None)
    await deaf.ask("hello", protocol=1, name="Deaf")
    await deaf.ask("join", room=code, watch=True)
    deaf.socket.transport.pause_reading()
    before, sent = resident_bytes(server.process.pid), 0

    async def ask_without_listening():
        nonlocal sent
        with suppress(ConnectionClosed):
            for sent in range(200_000):  # noqa: B007
                await deaf.send("join", room=code, watch=True)
                await asyncio.sleep(0)

    flood = asyncio.create_task(ask_without_listening())
    for number in range(1, 50):
        assert (await ann.ask("move", move={"number": number}))["applied"]
    await flood
    assert await server.says("Deaf disconnected") and sent < 199_999
    assert (await ann.ask("move", move={"number": 50}))["applied"]
    assert resident_bytes(server.process.pid) - before < 8_000_000


async def test_a_silent_peer_is_pinged_and_then_cut_off(serve, wire, monkeypatch):
    monkeypatch.setattr("parlour_server.network.sockets.SECONDS_BETWEEN_CHECKS", 0.2)
    url = (await serve()).url("127.0.0.1")
    ann, bob = await wire(url, "Ann"), await wire(url, "Bob")
    await bob.ask("join", room=(await ann.ask("create", game="tictactoe"))["room"])
    bob.socket.transport.pause_reading()
    await ann.until(lambda state: state["seats"][1] and not state["seats"][1]["online"])
    assert (await ann.ask("list"))["names"] == ["Ann"]


async def test_a_message_in_fragments_is_one_message(url, wire):
    ann = await wire(url, "Ann")
    frame = msgpack.packb({"type": "list", "ref": 7})
    await ann.socket.send([frame[:3], b"", frame[3:]])
    assert (await ann.receive())["ref"] == 7
