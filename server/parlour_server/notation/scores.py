"""A whole game: its tags, where it began, and its moves."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from parlour_protocol.notation import check_size, split_games, tag
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean
from parlour_server.games import GAMES
from parlour_server.games.board import BoardGame
from parlour_server.games.chance import Scripted
from parlour_server.games.interface import Outcome
from parlour_server.notation.boards import NOTATIONS, Notation, bad

AnyBoard = BoardGame[Any, Any, Any, Any]


@dataclass(frozen=True)
class Score:
    game: AnyBoard
    options: Any
    positions: tuple[Any, ...]  # The first, and the one after each move.
    moves: tuple[Any, ...]
    tags: Mapping[str, str]


def board_named(name: str) -> AnyBoard:
    game = GAMES.get(name)
    if not (isinstance(game, BoardGame) and name in NOTATIONS):
        raise Refusal("bad_options", f"That is for these games: {', '.join(NOTATIONS)}.")
    return game


def first_position(game: AnyBoard, options: Any) -> Any:
    return game.start(options, 2, Scripted(()))


def result_of(outcome: Outcome | None) -> str:
    if outcome is None:
        return "*"
    return ("1-0", "0-1")[outcome.winners[0]] if outcome.winners else "1/2-1/2"


def write_score(score: Score, outcome: Outcome | None) -> str:
    """`score.tags` are those that do not follow from the game itself."""
    game, start, notation = score.game, score.positions[0], NOTATIONS[score.game.name]
    tags = {"Game": game.name, **score.tags, "Result": result_of(outcome)}
    for option in game.about.options:
        if (value := getattr(score.options, option.name)) != option.default:
            tags[option.name.title()] = value
    if start != first_position(game, score.options):
        tags["Position"] = notation.write_position(start)
    words = ["1..."] * bool(start.mover and score.moves)
    for ply, move in enumerate(score.moves, start.mover):
        words += [f"{ply // 2 + 1}."] * (ply % 2 == 0) + [notation.write_move(move)]
    lines = textwrap.wrap(" ".join([*words, tags["Result"]]), 79, break_on_hyphens=False)
    return "\n".join([*(tag(*each) for each in tags.items()), "", *lines, ""])


def read_scores(text: str, game: AnyBoard, options: Any) -> Iterator[Score]:
    """A game's own tags count before `options`. An empty text is one game with no move."""
    for number, (tags, moves) in enumerate(split_games(text), 1):
        try:
            yield _score(tags, moves, game, options)
        except Refusal as refusal:
            raise bad(f"Game {number}: " * (number > 1) + refusal.message) from None


def _plain(text: str) -> str:
    """A phone's ellipsis becomes three dots again, and wide digits narrow."""
    return unicodedata.normalize("NFKC", text).upper()


def read_score(text: str, game: AnyBoard, options: Any) -> Score:
    """The first game of a text from a client."""
    return next(read_scores(check_size(text), game, options))


def _score(tags: dict[str, str], text: str, game: AnyBoard, options: Any) -> Score:
    notation, named = NOTATIONS[game.name], tags.get("Game", game.name)
    names = game.name, re.sub(r"\W", "", game.about.title.lower())
    if re.sub(r"\W", "", named.lower()) not in names:
        raise bad(f"That is a game of “{clean(named)[:30]}”, not of {game.name}.")
    for option in game.about.options:
        value = tags.get(option.name.title(), getattr(options, option.name)).strip().lower()
        if value not in option.choices:
            raise bad(f"The {option.name.title()} tag is one of: {', '.join(option.choices)}.")
        options = replace(options, **{option.name: value})
    start, text = first_position(game, options), _plain(text)
    if "Position" in tags:
        start = notation.read_position("".join(_plain(tags["Position"]).split()), start)
        if start is None:
            raise bad("The Position tag holds no position.")
    elif position := notation.read_position("".join(text.split()).strip("\"'“”"), start):
        start, text = position, ""
    positions, moves = [start], list[Any]()
    for number, word in enumerate(_words(text, notation), 1):
        if (move := notation.read_move(word)) is None:
            raise bad(
                f"Move {number}, “{clean(word)[:20].lower()}”, is not a move. One is like "
                f"{notation.example}."
            )
        name = f"Move {number}, {notation.write_move(move)},"
        if positions[-1].outcome:
            raise bad(f"{name} comes after the end of the game.")
        try:
            positions.append(game.play(positions[-1], move)[0])
        except Refusal:
            raise bad(f"{name} {notation.rule_broken(positions[-1], move)}.") from None
        moves.append(move)
    return Score(game, options, tuple(positions), tuple(moves), tags)


def _words(text: str, notation: Notation) -> Iterator[str]:
    text = re.sub(r"(?<![\w-])\d{1,3}\s?\.+(?=\s*\w)", " ", text)  # The moves' numbers.
    half = ""
    for word in re.findall(r"[^\s,;.\"'!?()]+", text):
        word, half = half + re.sub(r"(?<=\w)[-/:](?=\w)", "", word), ""
        if re.fullmatch(r"[1-9]+|[A-I]+", word) and len(word) % notation.digits == 0:
            yield from textwrap.wrap(word, notation.digits)
        elif len(word) == 1 and word.isalnum() and notation.digits > 1:  # Its cell follows a space.
            half = word
        else:
            yield word
    yield from filter(None, [half])
