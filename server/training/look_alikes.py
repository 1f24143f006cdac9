"""Writes the table of characters that look alike, from Unicode's data as ICU has it.

It needs a PyICU on the latest ICU, such as conda-forge's. Then set `UNICODE` beside the table.
"""

import json
import sys
import unicodedata
from pathlib import Path

import icu

FOLDER = Path(__file__).parents[1] / "parlour_server" / "players" / "model"


def main() -> None:
    checker, compatible = icu.SpoofChecker(), icu.Normalizer2.getNFKCInstance()
    invisible, table = icu.UnicodeSet("[:Default_Ignorable_Code_Point:]"), {}
    for char in map(chr, range(sys.maxunicode + 1)):
        is_decomposed_first = unicodedata.ucd_3_2_0.normalize("NFD", char) != char
        if is_decomposed_first or unicodedata.category(char) == "Cs":
            continue
        look = "" if invisible.contains(char) else checker.getSkeleton(0, char)
        if look == char:
            look = checker.getSkeleton(0, compatible.normalize(char))
        if look != char:
            table[char] = look
    text = json.dumps(table, separators=(",", ":"))
    (FOLDER / f"look_alikes-{icu.UNICODE_VERSION}.json").write_text(text, "ascii")


if __name__ == "__main__":
    main()
