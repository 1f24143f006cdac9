"""The rules of every game that this server offers."""

from parlour_server.games.interface import AnyGame
from parlour_server.games.tictactoe import TicTacToe

_ALL: tuple[AnyGame, ...] = (TicTacToe(),)

GAMES = {game.name: game for game in _ALL}
