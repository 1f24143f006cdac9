"""Reading a server's frames."""

from typing import Any

from parlour_protocol import codec
from parlour_protocol.replies import Reply
from parlour_protocol.text import clean


def read_reply(frame: bytes | str) -> Reply | None:
    """No text from a server is trusted to be free of escape sequences."""
    fields = codec.unpack(frame)
    token = {"token": fields["token"]} if "token" in fields else {}  # Never shown, and sent back.
    try:
        return codec.reply_from(_cleaned(fields) | token)
    except RecursionError:
        return None


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isprintable() else clean(value)
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(item) for key, item in value.items()}
    return value
