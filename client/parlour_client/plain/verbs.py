"""The words that can be typed at a prompt. One table drives both them and their help."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from parlour_client.net.link import LinkLost
from parlour_client.plain.console import Console
from parlour_protocol.refusal import Refusal


class Verb(NamedTuple):
    does: str
    action: Callable[[str], Awaitable[object]]  # Given the rest of the line.
    takes: str = ""


class Done(Exception):
    """The player has finished here."""


async def done(_: str) -> None:
    raise Done


async def run_line(
    console: Console,
    line: str,
    verbs: Mapping[str, Verb],
    otherwise: Callable[[str], Awaitable[object]] | None = None,
) -> None:
    """A line that is refused gets its reason."""
    word, _, rest = line.partition(" ")
    word = {"q": "quit", "exit": "quit", "leave": "quit", "?": "help"}.get(
        word.lower(), word.lower()
    )
    try:
        if word == "help":
            console.say(*(f"  {f'{w} {o.takes}':<24}{o.does}" for w, o in verbs.items()))
        elif word in verbs:
            await verbs[word].action(rest)
        elif otherwise:
            await otherwise(line)
        elif line:
            console.say(f"Type one of: {', '.join(verbs)}. Or help.")
    except (Refusal, ValueError, LinkLost) as error:
        console.say(str(error))
