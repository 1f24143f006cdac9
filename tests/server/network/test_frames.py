"""Short frames bypass the websockets library, and must come out as it would have them."""

import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from parlour_server.limits import Limits
from parlour_server.network.frames import WHOLE_BINARY, framed, short_message
from parlour_server.network.sockets import Socket


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def whole(message):
    is_text = isinstance(message, str)
    return masked(Opcode.TEXT, message.encode()) if is_text else masked(Opcode.BINARY, message)


async def received_from(reads):
    """The messages that a socket makes of these, each of which comes by itself."""
    messages = []
    owner = Mock(handshakes=SimpleNamespace(add=lambda read: read()))
    owner.respond = lambda socket, request: socket.websocket.accept(request)
    owner.receiver_for.return_value.receive = messages.append
    socket = Socket(owner, Limits())
    socket.connection_made(Mock(is_closing=lambda: False, get_extra_info=lambda _: None))
    for data in ClientProtocol(parse_uri("ws://127.0.0.1")).connect().serialize(), *reads:
        socket.data_received(data)
        while socket._is_behind:
            await asyncio.sleep(0)
    socket.connection_lost(None)
    return messages


@pytest.mark.parametrize("length", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_frame_is_just_what_the_library_would_make(length):
    frame = Frame(Opcode.BINARY, bytes(length))
    assert framed(WHOLE_BINARY, frame.data) == frame.serialize(mask=False)


@pytest.mark.parametrize("message", [b"\0", b"\0\xff" * 62 + b"\0", "{}"])
def test_a_short_message_is_read_without_the_library(message):
    assert short_message(whole(message)) == message


@given(st.lists(st.binary(max_size=130) | st.text(max_size=60), max_size=6), st.data())
def test_messages_are_the_same_however_the_network_cuts_them(messages, data):
    frames = [part for each in messages for part in (whole(each), masked(Opcode.PING, b"?"))]
    reads = []
    for frame in frames:
        cut = data.draw(st.sampled_from([0, 0, 0, 1, 2, 6]))
        if reads and data.draw(st.booleans()):
            reads[-1] += frame[:cut]
        elif cut:
            reads.append(frame[:cut])
        reads += filter(None, [frame[cut:]])
    assert asyncio.run(received_from(reads)) == messages


async def test_the_middle_of_a_frame_is_never_taken_for_one():
    inner = whole(b"inner")
    header = bytes([WHOLE_BINARY, 0x80 + len(inner), 0, 0, 0, 0])  # A mask that changes nothing.
    assert await received_from([header, inner, whole(b"next")]) == [inner, b"next"]


@pytest.mark.parametrize(
    "before",
    [masked(Opcode.BINARY, b"half", fin=False), masked(Opcode.CLOSE, b""), b"\x82\x01x"],
    ids=["a fragment", "a close", "no mask"],
)
async def test_a_short_frame_is_not_taken_where_the_protocol_forbids_it(before):
    assert await received_from([before, whole(b"late")]) == []
