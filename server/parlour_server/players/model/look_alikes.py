"""What a name looks like, by Unicode's data on characters that can be confused (UTS 39).

The data is © Unicode, Inc., under the Unicode License v3. `training.look_alikes` writes its file.
"""

import json
from functools import cache
from pathlib import Path
from unicodedata import normalize

UNICODE = "17.0"


def skeletons_of(name: str) -> set[str]:
    """Two names look alike if they share one. There are two, as I is like l, and yet is i."""
    forms = name, normalize("NFKC", name).casefold()
    return {" ".join(_skeleton(_skeleton(form).casefold()).split()) for form in forms}


def _skeleton(text: str) -> str:
    return normalize("NFD", normalize("NFD", text).translate(_look_alikes()))


@cache
def _look_alikes() -> dict[int, str]:
    table = json.loads(Path(__file__).with_name(f"look_alikes-{UNICODE}.json").read_bytes())
    return {ord(char): look for char, look in table.items()}
