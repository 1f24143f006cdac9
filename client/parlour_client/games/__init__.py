"""The games that this client knows, in the order in which it offers them."""

from collections.abc import Mapping, Sequence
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


UNKNOWN = "You are in a game that this Parlour does not know. Update it to play: your seat is kept."


def title_of(game: str, options: Mapping[str, Any] | None = None) -> str:
    """With any options that make it another game than the usual one."""
    if game not in GAMES:
        return game
    words, given = GAMES[game], options or {}
    chosen = [(o, given[o.name]) for o in words.options if given.get(o.name) is not None]
    unusual = [v if o.choices else f"{o.name} {v}" for o, v in chosen if str(v) != o.blank]
    return ", ".join([words.title, *map(str, unusual)])


def variants(games: Sequence[str]) -> list[tuple[str, dict[str, Any]]]:
    """What a quick match can be asked for: each game, and then its other rules."""
    known = [words for words in GAMES.values() if words.name in games]
    usual: list[tuple[str, dict[str, Any]]] = [(words.name, {}) for words in known]
    others = ((words.name, option) for words in known for option in words.options)
    return usual + [(game, {o.name: choice}) for game, o in others for choice in o.choices[1:]]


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
