"""Games that go to a file, and come from one."""

import csv
import io
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from parlour_client.net.connection import Connection
from parlour_protocol import replies, requests
from parlour_protocol.notation import check_size, split_games
from parlour_protocol.refusal import Refusal

Format = Literal["text", "csv", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)
LARGEST_FILE = 2_000_000


async def fetch_export(connection: Connection, format: Format, id: int | None = None) -> list[str]:
    """Of one game, or of all the player's."""
    lines, after = list[str](), None
    while True:
        page = await connection.ask(requests.Exports(format, id, after), replies.Exports)
        lines += page.lines
        if (after := page.next) is None:
            break
    if format == "json":
        return ["[", *(f"{line}," for line in lines[:-1]), *lines[-1:], "]"]
    return lines


def save(stem: str, format: Format, lines: Sequence[str]) -> Path:
    """In the present folder, and never over another file."""
    suffix = {"text": "txt"}.get(format, format)
    names = (f"{stem}{f'-{copy}' * (copy > 1)}.{suffix}" for copy in count(1))
    try:
        path = next(path for name in names if not (path := Path(name).absolute()).exists())
        # Without the byte-order mark, Excel misreads every name that is not ASCII.
        with path.open("x", encoding="utf-8-sig" if format == "csv" else "utf-8") as file:
            print(*lines, sep="\n", file=file)
    except OSError as error:
        raise Refusal("not_saved", f"Cannot save in this folder: {error.strerror}.") from None
    return path


def text_or_file(typed: str) -> str:
    """`-` is standard input."""
    name = os.path.expanduser(typed.strip(" '\""))  # noqa: PTH111
    if typed != "-" and not os.path.exists(name):  # noqa: PTH110
        if name.lower().endswith((".txt", ".csv", ".json", ".pgn")):
            raise Refusal("bad_notation", f"There is no file {name}.")
        return typed
    try:
        with open(
            0 if typed == "-" else name,
            encoding="utf-8-sig",
            errors="replace",
            closefd=typed != "-",
        ) as file:
            text = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal("bad_notation", f"Cannot read {name}: {error.strerror}.") from None
    if "\0" in text:
        raise Refusal("bad_notation", f"{name} is not UTF-8 text. Save it as UTF-8.")
    if typed != "-" and not text.strip():
        raise Refusal("bad_notation", f"{name} is empty.")
    return text


def games_in(text: str, game: str) -> list[str]:
    """Each as one line. Those of another game are left out, unless all are."""
    if len(text) > LARGEST_FILE:
        raise Refusal("bad_notation", f"A text has at most {LARGEST_FILE:,} characters.")
    found = list(split_games(_notation_in(text)))
    own = [each for each in found if each.tags.get("Game", game).lower() == game]
    return [str(each) for each in own or found]


def chosen_game(games: list[str], number: int) -> str:
    if not 1 <= number <= len(games):
        raise Refusal("bad_notation", f"The games in it are numbered 1 to {len(games)}.")
    return check_size(games[number - 1])


def _notation_in(text: str) -> str:
    """Also from the CSV and the JSON that Parlour writes."""
    head = text.lstrip("\ufeff \r\n")
    with suppress(ValueError, TypeError, KeyError, RecursionError, csv.Error):
        if head[1:].lstrip().startswith("{") and head.startswith("["):
            return "\n".join(row["notation"] or "" for row in json.loads(head))
        if columns := re.match(r'[\w" ]+([,;\t|])[^\n]*', head):
            rows = csv.reader(io.StringIO(head), delimiter=columns[1], skipinitialspace=True)
            at = [name.strip().lower() for name in next(rows)].index("notation")
            return "\n".join(row[at] for row in rows if len(row) > at)
    return text
