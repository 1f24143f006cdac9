"""The words that can be typed at a prompt. One table drives both them and their help."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from parlour_client.net.link import Link, LinkLost
from parlour_client.plain.console import Console
from parlour_protocol.numbers import read_yes
from parlour_protocol.refusal import Refusal


class Verb(NamedTuple):
    does: str
    action: Callable[[str], Awaitable[object]]  # Given the rest of the line.
    takes: str = ""
    is_listed: bool = True  # At the prompt, and not only in the help.


_SYNONYMS = {"q": "quit", "exit": "quit", "leave": "quit", "?": "help", "organize": "organise"}
_SYNONYMS |= {"analyze": "analyse", "undo": "takeback"}


class Done(Exception):
    """The player has finished here."""


async def done(_: str) -> None:
    raise Done


def unlisted(verbs: Mapping[str, Verb]) -> dict[str, Verb]:
    return {word: verb._replace(is_listed=False) for word, verb in verbs.items()}


def listed(verbs: Mapping[str, Verb]) -> str:
    return ", ".join(word for word, verb in verbs.items() if verb.is_listed)


async def is_sure(console: Console, question: str) -> bool:
    console.say(f"{question} (y/n)")
    answer = await console.read()
    try:
        return read_yes(answer)
    except ValueError:
        raise ValueError("That was neither y nor n, so nothing was done.") from None


async def read_unless(
    console: Console, connection: Link, happened: Callable[[], object]
) -> str | None:
    """A line. None if that happens first, and then the line is kept."""
    reading = asyncio.create_task(console.read())
    waiting = asyncio.create_task(connection.wait_until(happened))
    try:
        await asyncio.wait([reading, waiting], return_when=asyncio.FIRST_COMPLETED)
        if not (waiting.done() or happened()):
            return reading.result()
        if reading.done() and not reading.exception():
            console.put_back(reading.result())
        await connection.wait_until(happened)  # Raises if it is the connection that has ended.
        return None
    finally:
        reading.cancel()
        if not waiting.cancel():
            waiting.exception()


async def run_line(
    console: Console,
    line: str,
    verbs: Mapping[str, Verb],
    otherwise: Callable[[str], Awaitable[object]] | None = None,
) -> None:
    """A line that is refused gets its reason."""
    word, _, rest = line.partition(" ")
    word = _SYNONYMS.get(word.lower(), word.lower())
    try:
        if word == "help":
            usages = {f"{name} {verb.takes}": verb.does for name, verb in verbs.items()}
            width = max(map(len, usages), default=0)
            console.say(*(f"  {usage:<{width}}  {does}" for usage, does in usages.items()))
        elif word in verbs:
            await verbs[word].action(rest)
        elif otherwise:
            await otherwise(line)
        elif line:
            console.say(f"Type one of: {listed(verbs)}. Or help.")
    except (Refusal, ValueError, LinkLost) as error:
        console.say(str(error))
