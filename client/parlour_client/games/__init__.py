"""The games that this client knows, in the order in which it offers them."""

from collections.abc import Sequence
from typing import Any

from parlour_client.games.blackjack import Blackjack
from parlour_client.games.craps import Craps
from parlour_client.games.guess import NumberGuessing
from parlour_client.games.tictactoe import TicTacToe
from parlour_client.games.ultimate import Ultimate
from parlour_client.games.words import Words
from parlour_protocol.replies import SeatInfo

_ALL: tuple[Words[Any], ...] = (TicTacToe(), Ultimate(), NumberGuessing(), Craps(), Blackjack())

GAMES = {words.name: words for words in _ALL}


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def game_named(typed: str) -> str:
    letters = "".join(filter(str.isalpha, typed.lower()))
    for words in GAMES.values():
        if letters in (words.name, "".join(filter(str.isalpha, words.title.lower()))):
            return words.name
    raise ValueError(f"The games are: {', '.join(GAMES)}.")


def players_of(game: str, seats: Sequence[SeatInfo | None]) -> str:
    two_sides = game in GAMES and GAMES[game].kind == "board"
    return (" vs " if two_sides else ", ").join(
        seat.name for seat in seats if seat and not seat.left
    ) or "no one yet"
