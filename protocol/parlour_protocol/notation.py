"""Telling apart the games in a text, and their tags. What their moves mean is the server's part."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean

MOST_BYTES = 4000  # Of one game, so that it fits in a frame.
_TAG = r'\[\s*(?P<name>\w{1,40})\s*["“](?P<value>(?:[^"\\]|\\.){0,400}?)["”]\s*\]'
_RESULT = r"(?<![\w/-])(?:1-0|0-1|1[/⁄]2-1[/⁄]2)(?![\w/-])|\*"
_PARTS = re.compile(rf"{_TAG}|(?P<comment>\{{[^{{}}]*\}})|(?P<result>{_RESULT})")
_PLAIN = str.maketrans({"½": "1/2", "\ufeff": " ", "\u200b": "", **dict.fromkeys("‐‑–—−", "-")})


class Written(NamedTuple):
    tags: dict[str, str]
    moves: str

    def __str__(self) -> str:
        return " ".join([*(tag(*each) for each in self.tags.items()), *self.moves.split()])


def tag(name: str, value: str) -> str:
    quoted = re.sub(r'(["”\\])', r"\\\1", clean(value))
    return f'[{name} "{quoted}"]'


def check_size(text: str) -> str:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refusal("bad_notation", f"One game is at most {MOST_BYTES:,} bytes of text.")
    return text


def split_games(text: str) -> Iterator[Written]:
    """At least one. Each ends at its result, or where a tag follows its moves or comes again."""
    tags, moves, at, count = dict[str, str](), list[str](), 0, 0
    plain = re.sub(
        rf"{_TAG}|[^\[]+", lambda part: part[0] if part["name"] else part[0].translate(_PLAIN), text
    )
    for part in _PARTS.finditer(plain):
        moves, at = moves + plain[at : part.start()].split(), part.end()
        name = (part["name"] or "").title()
        if part["result"] or (name and (moves or name in tags)):
            result = {"Result": part["result"]} if part["result"] not in (None, "*") else {}
            yield Written(tags | result, " ".join(moves))
            tags, moves, count = {}, [], count + 1
        if name:
            tags[name] = re.sub(r"\\(.)", r"\1", part["value"])
    if (moves := moves + plain[at:].split()) or tags or not count:
        yield Written(tags, " ".join(moves))
