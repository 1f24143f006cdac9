"""The games that this client knows, in the order in which it offers them."""

from typing import Any

from parlour_client.games.tictactoe import TicTacToe
from parlour_client.games.words import Words

_ALL: tuple[Words[Any], ...] = (TicTacToe(),)

GAMES = {words.name: words for words in _ALL}


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else game
