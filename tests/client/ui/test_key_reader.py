import asyncio
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.input.vt100_parser import Vt100Parser

from parlour_client.ui.key_reader import KeyReader, Paste
from parlour_client.ui.layouts import meant_key

UNKNOWN = [
    *("\x1b[15;3~", "\x1b[99;5u", "\x1b[?62;22c", "\x1b[I", "\x1bO5P", "\x1b[[Z", "\x1b[25$"),
    *("\x1b]11;rgb:1111/2222/3333\x07", "\x1bP>|term 5\x1b\\", "\x1b[?1;2$y", "\x9b15;3~"),
]
MOUSE = ["\x1b[<35;70;20M", "\x1b[M#55"]


def read(*pieces):
    keys = []
    parser = Vt100Parser(KeyReader(keys.append).feed)
    for piece in pieces:
        parser.feed_and_flush(piece)
    return keys


@pytest.mark.parametrize("sequence", UNKNOWN + MOUSE, ids=ascii)
async def test_an_unknown_sequence_is_dropped_whole_wherever_it_is_cut(sequence):
    for cut in range(sequence in MOUSE, len(sequence)):
        assert read(sequence[:cut], sequence[cut:] + "q") == ["q"]
    assert read(*sequence, "q") == ["q"]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("\x1b[A", ["up"]),
        ("\x1b\x7fx", ["alt-backspace", "x"]),
        ("\x1b5", ["alt-5"]),
        ("a\r\n\n", ["a", "enter", "enter"]),
        ("\x1b[200~1\r2\x1b[201~3", [Paste("1\r2"), "3"]),
        ("\x1b]never ends\x03", ["c-c"]),
    ],
    ids=ascii,
)
async def test_a_known_one_is_the_same_whole_or_in_pieces(typed, keys):
    assert read(typed) == read(*typed) == keys


async def test_escape_alone_is_a_key_and_a_tail_after_it_is_still_none():
    keys = asyncio.Queue()
    parser = Vt100Parser(KeyReader(keys.put_nowait).feed)
    for tail in ("[<35;70;20M", ""):
        parser.feed_and_flush("\x1b")
        assert await keys.get() == "escape"
        parser.feed_and_flush(tail + "5")
        assert await keys.get() == "5"


def test_keys_mean_the_same_in_any_script():
    assert "".join(map(meant_key, "５٥ｑйЙㅂχכ？№")) == "55qqqqxf?#"


SCRAPS = ["\x1b", "\x1b[", "\x1bO", "\x1b]", "\x9b", "\x1b[200~", "\x1b[201~", "\x1b[<", "\x1b[M"]
SCRAPS += [*"0159;~$AMmq\a\r\n\\", *UNKNOWN, *MOUSE]


@settings(max_examples=int(os.environ.get("PARLOUR_FUZZ", "300")))
@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=12))
def test_after_any_bytes_ctrl_c_is_heard_and_keys_are_keys_again(pieces):
    async def keys():
        return read(*pieces, "\x1b[201~", "\x03", "q")

    assert asyncio.run(keys())[-2:] == ["c-c", "q"]
