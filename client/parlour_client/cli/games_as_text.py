"""`parlour analyse` and `parlour export`, as far as they need no screen."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count

import msgspec

from parlour_client.local.local_server import SoloServer
from parlour_client.local.user import User
from parlour_client.net.connection import Connection
from parlour_client.profile import OwnProfile
from parlour_client.visit import files
from parlour_client.visit.command import Command
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal
from parlour_system.folders import home


async def read_analysis(command: Command, solo: SoloServer) -> requests.Analyse:
    given = command.given

    async def which(count: int) -> int:
        print(f"This is the first of {count:,} games. --number chooses another.", file=sys.stderr)
        return 1

    text = files.text_or_file(" ".join(given["text"]))
    if text:
        async with _as_analyst(solo) as link:
            text = (
                await files.pick_game(link, text, given["game"], which, given.get("number")) or ""
            )
    options = {name: given[name] for name in ("tiebreak",) if name in given}
    return requests.Analyse(given["game"], text, options)


@asynccontextmanager
async def _as_analyst(solo: SoloServer) -> AsyncIterator[Connection]:
    """Under a name of its own, so as not to unseat whoever is playing."""
    user, names = User(OwnProfile(home())), (f"Analyst {number}" for number in count(1))
    while not user.name:
        with suppress(Refusal):
            user.name = user.profile.take_name(next(names), remember=False)
    connection = await user.connect(solo)
    try:
        yield connection
    finally:
        await connection.close()


async def print_analysis(request: requests.Analyse, solo: SoloServer) -> None:
    async with _as_analyst(solo) as connection:
        analysis = await connection.ask(request, replies.Analysis)
    print(msgspec.json.encode(msgspec.structs.replace(analysis, ref=None)).decode())


async def print_games(command: Command, user: User, solo: SoloServer) -> None:
    name = command.name or next(iter(user.profile.memory.names), "Player 1")
    try:
        user.name = user.profile.take_name(name, remember=False)
    except Refusal:
        raise Refusal(
            "name_taken", f"{name} is playing in another terminal. Export from the history there."
        ) from None
    connection = await user.connect(command.address or solo)
    try:
        lines = await files.fetch_export(connection, format := command.given.get("format", "text"))
    finally:
        await connection.close()
    if not lines:
        print(f"{name} has no finished game on a board there.", file=sys.stderr)
    sys.stdout.buffer.write(files.as_file(format, lines))
