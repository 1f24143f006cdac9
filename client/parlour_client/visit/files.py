"""Games that go to a file, and come from one."""

import os
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from parlour_client.net.connection import Connection
from parlour_protocol import replies, requests
from parlour_protocol.notation import MOST_CHARACTERS, check_length
from parlour_protocol.refusal import Refusal

Format = Literal["text", "csv", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)
BYTES_IN_A_PIECE = 8000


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


def as_file(format: Format, lines: Sequence[str]) -> bytes:
    # Without the byte-order mark, Excel misreads every name that is not ASCII.
    return "".join(f"{line}\n" for line in lines).encode(
        "utf-8-sig" if format == "csv" else "utf-8"
    )


def save(stem: str, format: Format, lines: Sequence[str]) -> Path:
    """In the present folder, and never over another file."""
    suffix = {"text": "txt"}.get(format, format)
    names = (f"{stem}{f'-{copy}' * (copy > 1)}.{suffix}" for copy in count(1))
    try:
        path = next(path for name in names if not (path := Path(name).absolute()).exists())
        with path.open("xb") as file:
            file.write(as_file(format, lines))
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
        with open(0 if typed == "-" else name, encoding="utf-8-sig", closefd=typed != "-") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise Refusal("bad_notation", f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeError:
        raise Refusal("bad_notation", f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    if typed != "-" and not text.strip():
        raise Refusal("bad_notation", f"{name} is empty.")
    return text


async def _upload(connection: Connection, text: str) -> None:
    check_length(len(text))
    text = text.encode(errors="replace").decode()
    size = BYTES_IN_A_PIECE // (1 if text.isascii() else 4)
    for after, start in enumerate(range(0, len(text) or 1, size)):
        await connection.ask(requests.Upload(text[start : start + size], after), replies.Done)


async def pick_game(
    connection: Connection,
    text: str,
    game: str,
    ask_which: Callable[[int], Awaitable[int | None]],
    number: int | None = None,
) -> str | None:
    """Only the server reads games. `ask_which` is given their count, if there are several."""
    await _upload(connection, text)
    picked = await connection.ask(requests.Pick(game, number), replies.Picked)
    if picked.count == 1 or number:
        return picked.text
    if (number := await ask_which(picked.count)) is None:
        return None
    return (await connection.ask(requests.Pick(game, max(0, number)), replies.Picked)).text
