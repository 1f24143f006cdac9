"""The limits on games as text. Only the server reads them."""

from parlour_protocol.refusal import Refusal

MOST_BYTES = 4000  # Of one game, so that it fits in a frame.
MOST_CHARACTERS = 2_000_000  # Of a text of many.


def check_size(text: str) -> str:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refusal("bad_notation", f"One game is at most {MOST_BYTES:,} bytes of text.")
    return text


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Refusal("bad_notation", f"A text has at most {MOST_CHARACTERS:,} characters.")
