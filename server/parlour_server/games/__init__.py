"""The rules of every game that this server offers. Each game's module ends with its `GAME`."""

from importlib import import_module

from parlour_protocol.games import NAMES as _NAMES
from parlour_protocol.refusal import Refusal

# The first release had these names here. A new game needs no such line.
from parlour_server.games.blackjack import Blackjack as Blackjack
from parlour_server.games.craps import Craps as Craps
from parlour_server.games.guess import NumberGuessing as NumberGuessing
from parlour_server.games.interface import AnyGame
from parlour_server.games.tictactoe import TicTacToe as TicTacToe
from parlour_server.games.ultimate import Ultimate as Ultimate

GAMES: dict[str, AnyGame] = {name: import_module(f"{__name__}.{name}").GAME for name in _NAMES}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal("bad_options", f"The games on this server are: {', '.join(GAMES)}.")
    return GAMES[name]
