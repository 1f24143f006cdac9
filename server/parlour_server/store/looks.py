"""What a name looks like, by Unicode's data on characters that can be confused (UTS 39)."""

import re
import unicodedata
from functools import cache

# The marks that draw nothing, variation selectors among them. `clean` lets them through.
_INVISIBLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def looks_of(name: str) -> set[str]:
    """Two names look alike if they share one. There are two, as I is like l, and yet is i."""
    visible = " ".join(_INVISIBLE.sub("", name).split())
    forms = visible, unicodedata.normalize("NFKC", visible).casefold()
    return {_skeleton(_skeleton(form).casefold()) for form in forms}


def _skeleton(text: str) -> str:
    swapped = "".join(map(_prototype, unicodedata.normalize("NFKD", text)))
    return unicodedata.normalize("NFKD", swapped)


@cache
def _prototype(char: str) -> str:
    # Only now: it takes a while to load, and most starts of a server meet no new name.
    from confusable_homoglyphs.confusables import confusables_data as alike

    # The library lists each pair both ways, and wraps right-to-left text in marks.
    def others(text: str) -> list[str]:
        entries = alike.get(text) or alike.get(f"\u200e{text}\u200e", ())
        return [entry["c"].strip("\u200e") for entry in entries]

    found = others(char)
    if len(found) != 1:
        return char
    return min(char, found[0], key=lambda text: (-len(others(text)), -len(text), text))
