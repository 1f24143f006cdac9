"""The rules of every game that this server offers."""

from parlour_protocol.refusal import Refusal
from parlour_server.games.blackjack import Blackjack
from parlour_server.games.craps import Craps
from parlour_server.games.guess import NumberGuessing
from parlour_server.games.interface import AnyGame
from parlour_server.games.tictactoe import TicTacToe
from parlour_server.games.ultimate import Ultimate

_ALL: tuple[AnyGame, ...] = (TicTacToe(), Ultimate(), NumberGuessing(), Craps(), Blackjack())

GAMES = {game.name: game for game in _ALL}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal("bad_options", f"The games on this server are: {', '.join(GAMES)}.")
    return GAMES[name]
