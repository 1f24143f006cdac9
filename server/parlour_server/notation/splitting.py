"""Telling apart the games in a text, and dropping the annotations that chess's PGN has."""

import csv
import io
import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field

from parlour_protocol.text import clean
from parlour_server.notation.boards import Notation
from parlour_server.spreadsheet import read_cell

_TAG = r'\[\s*(?P<name>\w{1,40})\s*["“](?P<value>(?:[^"\\]|\\.){0,400}?)["”]\s*\]'
_PLAIN = str.maketrans(
    {"²": " ", "³": " ", "\ufeff": " ", "\u200b": "", **dict.fromkeys("‐‑–—−", "-")}
)
_TOKENS = re.compile(
    rf"""{_TAG}
    | (?P<comment> \{{[^}}]*\}} | <[^<>\n]{{0,400}}> | [$\#+]\d+(?:\.\d+)? | ^[%;].* )
    | (?P<unclosed> \{{[^}}]* )
    | (?P<result> (?<![\w/-])(?:1-0|0-1|1[/⁄]2-1[/⁄]2)(?![\w/-]) | \* )
    | (?P<semicolon> ;(?!\s*[xo.\#@]{{9}}).* )  # Not one of a position's own.
    | (?P<restart> (?<![\w./-])1\.(?=\s*\w) )
    | [^\s\[{{<$;*()\#+]+ | \S | \n""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_ONLY_MOVES = re.compile(r"[\s.,;()/-]*\d[\d\s.,;()/-]*|(?:[\s,;]*\b[a-i]{2}\b)+[\s,;]*", re.I)


@dataclass
class Written:
    tags: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    problem: str | None = None  # Why it cannot be read. The text's other games still can.

    def __str__(self) -> str:
        return " ".join([*(tag(*each) for each in self.tags.items()), *self.words])


def tag(name: str, value: str) -> str:
    quoted = re.sub(r'(["”\\])', r"\\\1", clean(value))
    return f'[{name} "{quoted}"]'


def split_games(text: str, notation: Notation) -> list[Written]:
    """At least one. The text may also be the CSV or the JSON of an export."""
    parts = _exported(text)
    games = [
        g for part in ([text] if parts is None else parts) for g in _Splitter(notation).split(part)
    ]
    return games or [Written(problem=None if parts is None else "It holds no game on a board.")]


def _exported(text: str) -> list[str] | None:
    head = re.sub(r"\Asep=.\s+", "", text.lstrip("\ufeff \r\n"))  # Excel's own first line.
    with suppress(ValueError, TypeError, KeyError, RecursionError, StopIteration, csv.Error):
        if re.match(r'\[?\s*\{\s*"', head):
            games = json.loads(
                head if head[0] == "[" else "[" + re.sub(r"\}\s*\n\s*\{", "},{", head) + "]"
            )
            return [row["notation"] for row in games if isinstance(row["notation"], str)]
        if delimiter := re.match(r'[\w" ]*([,;\t|]?)', head):
            rows = csv.reader(
                io.StringIO(head, None), delimiter=delimiter[1] or ",", skipinitialspace=True
            )
            at = [name.strip().lower() for name in next(rows)].index("notation")
            return [read_cell(row[at]) for row in rows if len(row) > at]
    return None


class _Splitter:
    """A game ends at its result, or where the next begins: a tag, a position, or move 1 again."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self._games: list[Written] = []
        self._begin()

    def split(self, text: str) -> list[Written]:
        text = re.sub(
            rf"{_TAG}|[^\[]+", lambda part: part[0] if part["name"] else _plain(part[0]), text
        )
        self._take(text)
        self._end_line()
        self._end_game()
        return self._games

    def _begin(self) -> None:
        self._game = Written()
        self._bracketed: list[str] = []  # The words of its variations.
        self._depth = self._line_start = 0

    def _take(self, text: str) -> None:
        for token in _TOKENS.finditer(text):
            if token["name"]:
                self._add_tag(token["name"].title(), re.sub(r"\\(.)", r"\1", token["value"]))
            elif token["unclosed"]:
                self._game.problem = "A comment begins with { and has no }."
            elif token["semicolon"]:
                self._after_semicolon(token[0][1:])
            elif token[0] == "\n":
                self._end_line()
            elif token[0] in ("(", ")"):
                self._depth += 1 if token[0] == "(" else -1
            elif token["result"] and self._depth <= 0:
                self._game.tags |= {"Result": token[0].replace("⁄", "/")}
                self._end_game()
            elif not token["comment"]:
                if token["restart"] and not self._depth and self._game.words[:1] == ["1."]:
                    self._end_game()
                (self._bracketed if self._depth > 0 else self._game.words).append(token[0])

    def _add_tag(self, name: str, value: str) -> None:
        name = {"Fen": "Position"}.get(name, name)
        is_again = name in self._game.tags and name in ("Game", "Event", "Position", "X", "White")
        if self._game.words or self._bracketed or is_again:
            self._end_game()
        self._game.tags[name] = value

    def _after_semicolon(self, rest: str) -> None:
        """In PGN the rest of the line is a comment, but people also put one between moves."""
        before = " ".join(self._game.words[self._line_start :])
        bare = (re.sub(r"\{[^{}]*\}|[!?*]", " ", each) for each in (before, rest))
        if self._depth or not all(map(_ONLY_MOVES.fullmatch, bare)):
            return
        if any(word.endswith(".") for word in self._game.words):
            self._game.problem = (
                f"“{clean(rest)[:20]}” follows a semicolon, so it could be moves or a comment. "
                "Take out the semicolon, or put it in {braces}."
            )
        self._take(re.sub(r"(\{[^{}]*\})|;", lambda part: part[1] or " ", rest))

    def _end_line(self) -> None:
        words = self._game.words
        line = "".join(words[self._line_start :]).strip("\"',")
        if self._notation.is_position(line.upper()):
            del words[self._line_start :]
            self._add_tag("Position", line)
        self._line_start = len(self._game.words)

    def _end_game(self) -> None:
        game = self._game
        if self._depth:
            game.problem = game.problem or "Its brackets, ( and ), do not match."
        has_main_line = any(re.search(r"\w(?!\d*\.)", word) for word in game.words)
        if not has_main_line and _ONLY_MOVES.fullmatch(" ".join(self._bracketed)):
            game.words = self._bracketed  # Then they are moves, such as (3,5) (5,6).
        if game.words[-1:] == ["1/2"] and "/" not in "".join(game.words[:-1]):
            game.words, game.tags["Result"] = game.words[:-1], "1/2-1/2"
        is_stray_mark = self._games and not any(map(str.isalnum, "".join(game.words)))
        if game.tags or game.problem or (game.words and not is_stray_mark):
            self._games.append(game)
        self._begin()


def _plain(text: str) -> str:
    """A phone's ellipsis becomes three dots again, and wide digits narrow."""
    text = re.sub(r"\r\n?", "\n", text).translate(_PLAIN)
    text = re.sub(r"½(?: ?[-:] ?½)?", " 1/2-1/2 ", text)
    return re.sub(r"(?<!\S)(\d{1,2}): ", r"\1. ", unicodedata.normalize("NFKC", text))
