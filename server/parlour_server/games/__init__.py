"""The rules of every game that this server offers. Each game's module ends with its `GAME`."""

from importlib import import_module

from parlour_protocol.games import NAMES
from parlour_protocol.refusal import Refusal
from parlour_server.games.interface import AnyGame

GAMES: dict[str, AnyGame] = {name: import_module(f"{__name__}.{name}").GAME for name in NAMES}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal("bad_options", f"The games on this server are: {', '.join(GAMES)}.")
    return GAMES[name]
