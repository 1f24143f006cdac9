"""`parlour analyse` and `parlour export`, as far as they need no screen."""

import sys
from contextlib import suppress
from itertools import count

import msgspec

from parlour_client.local.local_server import SoloServer
from parlour_client.local.user import User
from parlour_client.visit import files
from parlour_client.visit.command import Command
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal


def read_analysis(command: Command) -> requests.Analyse:
    given = command.given
    games = files.games_in(files.text_or_file(" ".join(given["text"])), given["game"])
    if len(games) > 1 and "number" not in given:
        print(
            f"This is the first of {len(games):,} games. --number chooses another.", file=sys.stderr
        )
    options = {name: given[name] for name in ("tiebreak",) if name in given}
    return requests.Analyse(
        given["game"], files.chosen_game(games, given.get("number", 1)), options
    )


async def print_analysis(request: requests.Analyse, user: User, solo: SoloServer) -> None:
    names = (f"Analyst {number}" for number in count(1))  # So as not to unseat whoever is playing.
    while not user.name:
        with suppress(Refusal):
            user.name = user.profile.take_name(next(names), remember=False)
    connection = await user.connect(solo)
    try:
        analysis = await connection.ask(request, replies.Analysis)
    finally:
        await connection.close()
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
        lines = await files.fetch_export(connection, command.given.get("format", "text"))
    finally:
        await connection.close()
    if not lines:
        print(f"{name} has no finished game on a board there.", file=sys.stderr)
    with suppress(BrokenPipeError), open(1, "w", encoding="utf-8", closefd=False) as output:
        output.writelines(f"{line}\n" for line in lines)
