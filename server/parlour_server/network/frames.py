"""The two commonest frames (RFC 6455, 5.2), which through the library are a quarter of a move."""

from struct import pack

from websockets.frames import Frame

WHOLE_TEXT, WHOLE_BINARY = 0x81, 0x82  # A frame's first byte.
MASKED = 0x80
SHORT = 126  # A shorter message has its length in the second byte.


def framed(first_byte: int, message: bytes) -> bytes:
    """From the server, and so with no mask."""
    if (length := len(message)) < SHORT:
        return pack("!BB", first_byte, length) + message
    if length < 2**16:
        return pack("!BBH", first_byte, SHORT, length) + message
    return pack("!BBQ", first_byte, SHORT + 1, length) + message


def short_message(data: bytes) -> bytes | str | None:
    """The message, if these bytes are exactly one short and valid frame from a client."""
    length = len(data) - 6
    if not (0 < length < SHORT and data[1] == MASKED + length):
        return None
    mask = (data[2:6] * (SHORT // 4 + 1))[:length]
    message = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    if data[0] == WHOLE_BINARY:
        return message
    return message.decode() if data[0] == WHOLE_TEXT and message.isascii() else None


def least_size(frame: Frame) -> int:
    """The fewest bytes in which a client can have sent it."""
    length = len(frame.data)
    return length + (6 if length < SHORT else 8 if length < 2**16 else 14)
