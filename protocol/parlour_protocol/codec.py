"""Messages to frames and back. All validation is msgspec's, driven by the message types."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any, TypeVar

import msgpack
import msgspec

from parlour_protocol import PROTOCOL_VERSION
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import REPLIES, Reply
from parlour_protocol.requests import REQUESTS, Hello, Request
from parlour_protocol.text import clean
from parlour_protocol.vocabulary import ErrorCode

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)


def by_tag(kinds: Iterable[type[S]]) -> dict[str, type[S]]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


_REQUESTS = by_tag(REQUESTS)
_DECODE: dict[bool, Callable[[Any], Any]] = {
    False: msgspec.msgpack.Decoder(reduce(or_, REQUESTS)).decode,
    True: msgspec.json.Decoder(reduce(or_, REQUESTS)).decode,
}
_REPLIES = by_tag(REPLIES)


# msgspec's encoder, which need not first copy each message into dicts.
encode: Callable[[Request | Reply], bytes] = msgspec.msgpack.encode


def unpack(frame: bytes | str, is_json: bool = False) -> dict[str, Any]:
    if isinstance(frame, str) != is_json:
        wanted = "JSON as text" if is_json else "msgpack in a binary frame, not text"
        raise Refusal("bad_message", f"Send {wanted}.")
    with suppress(ValueError, OverflowError, RecursionError):
        fields = msgspec.json.decode(frame) if isinstance(frame, str) else msgpack.unpackb(frame)
        if isinstance(fields, dict):
            return fields
    wanted = "JSON object" if is_json else "msgpack map with string keys"
    raise Refusal("bad_message", f"Each frame must be one {wanted}.")


def json_schema() -> dict[str, Any]:
    """Of every message. The two directions have names in common, so each has its own schemas."""
    schema: dict[str, Any] = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": {},
    }
    for side, kinds in (("request", REQUESTS), ("reply", REPLIES)):
        template = f"#/$defs/{side}/$defs/{{name}}"
        (union,), parts = msgspec.json.schema_components(
            [reduce(or_, kinds)], ref_template=template
        )
        schema["$defs"][side] = {"anyOf": union["anyOf"], "$defs": parts}
    return schema | {"anyOf": [{"$ref": f"#/$defs/{side}"} for side in schema["$defs"]]}


def decode_request(frame: bytes | str, is_json: bool = False) -> Request:
    """In one step if the frame is just right. If not, by way of a map, to say what is wrong."""
    if isinstance(frame, str) == is_json:
        try:
            request: Request = _DECODE[is_json](frame)
            if not isinstance(request, Hello):
                return request
        except (ValueError, OverflowError, RecursionError):
            pass
    return read_request(unpack(frame, is_json))


def ref_of(frame: bytes | str, is_json: bool) -> int | None:
    """The `ref` to echo, even if the rest of the request is malformed."""
    with suppress(Refusal):
        if type(ref := unpack(frame, is_json).get("ref")) is int:
            return ref
    return None


def read_request(fields: dict[str, Any]) -> Request:
    tag = fields.get("type")
    if not isinstance(tag, str) or tag not in _REQUESTS:
        raise Refusal("bad_message", f"`type` must be one of: {', '.join(_REQUESTS)}.")
    if tag == "hello":
        _check_version(fields.get("protocol"))
    return read(fields, _REQUESTS[tag], "bad_message", f"This `{tag}` is malformed")


def read_reply(frame: bytes | str) -> Reply | None:
    """Decode a server's frame. None stands for a type that only newer clients know."""
    return reply_from(unpack(frame))


def reply_from(fields: dict[str, Any]) -> Reply | None:
    kind = _REPLIES.get(str(fields.get("type")))
    return None if kind is None else msgspec.convert(fields, kind)


def read(fields: dict[str, Any], kind: type[T], code: ErrorCode, complaint: str) -> T:
    """Turn a map from a client into `kind`, or refuse it. A nil field counts as absent."""
    try:
        typed = msgspec.convert(fields, kind)
        msgspec.msgpack.encode(typed)  # It will be stored, and JSON's numbers have no limit.
        return typed
    except OverflowError:
        raise Refusal(code, f"{complaint}: a number is too large.") from None
    except msgspec.ValidationError as error:
        if None in fields.values():
            present = {key: value for key, value in fields.items() if value is not None}
            return read(present, kind, code, complaint)
        # The text may quote the sender's own keys and values.
        detail = clean(re.sub(r"`\$\.?", "`", str(error)))[:200].rstrip(".")
        raise Refusal(code, f"{complaint}: {detail}.") from None
    except TypeError:
        raise Refusal(code, f"{complaint}: it holds a msgpack extension type.") from None
    except RecursionError:
        raise Refusal(code, f"{complaint}: it is nested too deeply.") from None


def _check_version(version: object) -> None:
    # Checked before the other fields, which another version may spell differently.
    if type(version) is int and version != PROTOCOL_VERSION:
        older = "this client" if version < PROTOCOL_VERSION else "the server"
        raise Refusal(
            "bad_version",
            f"The server speaks protocol {PROTOCOL_VERSION} and this client {version}. "
            f"Update Parlour on {older}.",
        )
