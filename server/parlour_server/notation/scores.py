"""A whole game: its tags, where it began, and its moves."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from parlour_protocol.notation import check_size
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean
from parlour_server.games import GAMES
from parlour_server.games.board import BoardGame
from parlour_server.games.chance import Scripted
from parlour_server.games.interface import Outcome
from parlour_server.notation.boards import NOTATIONS, Notation, bad
from parlour_server.notation.splitting import Written, split_games, tag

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
        tags[option.name.title()] = getattr(score.options, option.name)
    if start != first_position(game, score.options):
        tags["Position"] = notation.write_position(start)
    words = ["1..."] * bool(start.mover and score.moves)
    for ply, move in enumerate(score.moves, start.mover):
        words += [f"{ply // 2 + 1}."] * (ply % 2 == 0) + [notation.write_move(move)]
    lines = textwrap.wrap(" ".join([*words, tags["Result"]]), 79, break_on_hyphens=False)
    return "\n".join([*(tag(*each) for each in tags.items()), "", *lines, ""])


def read_scores(text: str, game: AnyBoard, options: Any) -> Iterator[Score]:
    """A game's own tags count before `options`. An empty text is one game with no move."""
    for number, written in enumerate(split_games(text, NOTATIONS[game.name]), 1):
        try:
            yield _score(written, game, options)
        except Refusal as refusal:
            raise bad(f"Game {number}: " * (number > 1) + refusal.message) from None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).upper()


def read_score(text: str, game: AnyBoard, options: Any) -> Score:
    """The first game of a text from a client."""
    return next(read_scores(check_size(text), game, options))


def pick_game(text: str, game: AnyBoard, number: int | None) -> tuple[str, int]:
    """One game as a line, and how many there are. Other games' are left out, unless all are."""
    found = split_games(text, NOTATIONS[game.name])
    own = [each for each in found if _is_of(each, game)]
    which = f"games of {game.about.title.lower()}" if own else "games"
    found = own or found
    if number is None and len(found) > 1:
        return "", len(found)
    if not 1 <= (number := 1 if number is None else number) <= len(found):
        raise bad(f"Its {which} are numbered 1 to {len(found):,}.")
    if problem := found[number - 1].problem:
        raise bad(f"Game {number}: " * (len(found) > 1) + problem)
    return check_size(str(found[number - 1])), len(found)


def _is_of(written: Written, game: AnyBoard) -> bool:
    named = re.sub(r"\W", "", written.tags.get("Game", game.name).lower())
    return named in (game.name, re.sub(r"\W", "", game.about.title.lower()))


def _score(written: Written, game: AnyBoard, options: Any) -> Score:
    notation, tags, text = NOTATIONS[game.name], written.tags, " ".join(written.words)
    if written.problem:
        raise bad(written.problem)
    if not _is_of(written, game):
        raise bad(f"That is a game of “{clean(tags['Game'])[:30]}”, not of {game.name}.")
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
    for number, word in enumerate(_words(_unnumbered(text, "Position" in tags), notation), 1):
        if re.fullmatch("[A-I][1-9]|[1-9][A-I]", word):
            raise bad(
                f"Move {number}, “{word.lower()}”, is ambiguous: it could be a column and a row, "
                f"counted from either end, or places in order. Write it like {notation.example}."
            )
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


def _unnumbered(text: str, is_set_up: bool) -> str:
    """A number that is out of sequence may be a move, and so is not just dropped."""
    first, *parts = re.split(r"(?<![\w-])(\d{1,3})\s?\.+(?=\s*\w)", text)
    last = 0
    for typed, moves in zip(parts[::2], parts[1::2], strict=True):
        is_next = int(typed) - last in (0, 1) or (not last and (is_set_up or first.strip()))
        if not (is_next and moves.strip()):
            raise bad(f"“{typed}.” could be a move, or a move's number that is out of sequence.")
        last = int(typed)
    return " ".join([first, *parts[1::2]])


def _words(text: str, notation: Notation) -> Iterator[str]:
    half = ""
    for word in re.findall(
        r"--(?!>)|\w+(?:[-/:]\w+)*|[\[\]{}]", text
    ):  # Any other sign is a remark.
        if word == "N":  # PGN's novelty.
            continue
        word, half = half + re.sub(r"(?<=\w)[-/:](?=\w)", "", word), ""
        if re.fullmatch(r"[1-9]+|[A-I]+", word) and len(word) % notation.digits == 0:
            yield from textwrap.wrap(word, notation.digits)
        elif len(word) == 1 and word.isalnum() and notation.digits > 1:  # Its cell follows a space.
            half = word
        else:
            yield word
    yield from filter(None, [half])
