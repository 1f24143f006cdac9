"""Room codes, made to be called across a room."""

from collections.abc import Callable

from parlour_protocol.refusal import Refusal
from parlour_protocol.text import random_code

PUBLIC_LENGTH = 4
PRIVATE_LENGTH = 6


def new_code(private: bool, taken: Callable[[str], bool]) -> str:
    length = PRIVATE_LENGTH if private else PUBLIC_LENGTH
    for _ in range(50):
        code = random_code(1, length)
        if not taken(code):
            return code
    raise Refusal("server_full", "The server has run out of room codes. Try a private room.")
