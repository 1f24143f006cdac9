"""What was said in each turn of a game. It is kept packed, as a large match has much of it."""

import zlib
from collections.abc import Sequence
from typing import Any, Self

from msgspec import DecodeError, Struct, field, msgpack

from parlour_server.notation.boards import NOTATIONS
from parlour_server.notation.scores import AnyBoard
from parlour_system.program import Exchange, Misbehaved, printable_lines


class Turn(Struct, array_like=True):
    offered: str  # In notation, in the order in which they were sent.
    milliseconds: float
    answer: str = ""  # Empty for the AI.
    errors: str = ""


class Transcript(Struct):
    turns: list[Turn] = field(default_factory=list)
    fault: str = ""  # What the loser did, after "it".
    errors: str = ""  # Its standard error then.

    def packed(self) -> bytes:
        return zlib.compress(msgpack.encode(self), 1)

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        """Empty if it is missing or damaged."""
        try:
            return msgpack.decode(zlib.decompress(packed), type=cls)
        except (zlib.error, DecodeError):
            return cls()


def transcribe(
    game: AnyBoard,
    asked: Sequence[tuple[list[Any], float]],
    said: Sequence[list[Exchange]],
    fault: Misbehaved | None,
) -> Transcript:
    """`asked` has each turn's offer and seconds, and `said` each seat's exchanges."""
    write_move, turns = NOTATIONS[game.name].write_move, []
    for at, (offered, seconds) in enumerate(asked):
        turns.append(turn := Turn("".join(map(write_move, offered)), round(1000 * seconds, 1)))
        for exchange in said[at % 2][at // 2 : at // 2 + 1]:
            turn.answer, turn.errors = exchange.answer, "\n".join(printable_lines(exchange.errors))
    return Transcript(turns, str(fault), "\n".join(fault.errors)) if fault else Transcript(turns)
