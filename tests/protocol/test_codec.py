import msgpack
import pytest

from parlour_protocol import codec, replies, requests
from parlour_protocol.refusal import Refusal


def test_a_request_is_a_plain_map_without_its_defaults():
    frame = codec.encode(requests.Move("BCDF", {"cell": 5}, ref=7))
    assert msgpack.unpackb(frame) == {"type": "move", "room": "BCDF", "move": {"cell": 5}, "ref": 7}


def test_nil_is_absent_and_unknown_fields_are_ignored():
    fields = {"type": "join", "room": "BCDF", "watch": None, "colour": "red"}
    assert codec.read_request(fields) == requests.Join("BCDF")


def test_a_malformed_request_names_its_field():
    with pytest.raises(Refusal, match="`seat`"):
        codec.read_request({"type": "seat", "room": "BCDF", "seat": True, "who": "me"})


def test_a_client_skips_what_a_newer_server_adds():
    assert codec.read_reply(msgpack.packb({"type": "fireworks"})) is None
    frame = msgpack.packb({"type": "error", "code": "new_code", "message": "No.", "more": 1})
    assert codec.read_reply(frame) == replies.Error("new_code", "No.")
