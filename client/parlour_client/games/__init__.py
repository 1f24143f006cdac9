"""The games that this client knows, in the order in which it offers them."""

from typing import Any

from parlour_client.games.blackjack import Blackjack
from parlour_client.games.craps import Craps
from parlour_client.games.guess import NumberGuessing
from parlour_client.games.tictactoe import TicTacToe
from parlour_client.games.ultimate import Ultimate
from parlour_client.games.words import Words

_ALL: tuple[Words[Any], ...] = (TicTacToe(), Ultimate(), NumberGuessing(), Craps(), Blackjack())

GAMES = {words.name: words for words in _ALL}


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else game
