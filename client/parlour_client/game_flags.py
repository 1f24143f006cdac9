"""The flags that set up a game, on the command line or typed in plain mode."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from parlour_client.games import GAMES, game_named
from parlour_client.games.setup import LEVELS, Setup, solo_seats
from parlour_client.games.words import Words
from parlour_client.numbers import read_whole
from parlour_protocol.refusal import Refusal
from parlour_protocol.system.flags import number_from

T = TypeVar("T")


def read_game(line: str, with_friends: bool) -> Setup | None:
    """A game and its flags, typed in plain mode. None if only their help was asked for."""
    game, *flags = line.split() or [""]
    words = GAMES[game_named(game)]
    parser = _TypedParser(words.name)
    add_game_flags(parser, words)
    if with_friends:
        add = parser.add_argument
        add("--friends", type=number_from(0, 5, int), default=1, help="open seats (default: 1)")
        add("--private", action="store_true", help="not listed: only its code lets people in")
        add("--hints", action="store_true", help="allow hints between people")
    try:
        given = given_in(parser.parse_args(flags))
    except SystemExit:
        return None
    setup = setup_from(words, given)
    setup.private, setup.hints = given.get("private", False), given.get("hints", False)
    if with_friends and words.kind == "board":
        setup.seats = [who if who == "me" else "open" for who in setup.seats]
    elif with_friends:
        setup.seats += ["open"] * min(given["friends"], 6 - len(setup.seats))
    return setup


class _TypedParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message[:1].upper()}{message[1:]}")


def add_game_flags(parser: argparse.ArgumentParser, words: Words[Any]) -> None:
    add = parser.add_argument
    sides = ("x", "o", "both", "watch") if words.kind == "board" else ("watch",)
    add("--as", dest="side", type=str.lower, choices=sides, help="your side")
    add("--level", type=str.lower, choices=LEVELS, help="the AI's (default: hard)")
    if words.kind != "board":
        add("--ai", type=number_from(0, 5, int), metavar="N", help="how many AIs play too")
    add("--clock", type=checked(read_whole), metavar="SECONDS", help="the time for each move")
    for option in words.options:
        text = f"{option.label.lower()} (default: {option.blank})"
        add(
            f"--{option.name}",
            type=checked(option.read),
            choices=option.choices or None,
            help=text,
        )


def setup_from(words: Words[Any], given: dict[str, Any]) -> Setup:
    seats = solo_seats(
        words, given.get("side", "x"), given.get("level", "hard"), given.get("ai", 0)
    )
    options = {option.name: given[option.name] for option in words.options if option.name in given}
    return Setup(words.name, seats, options, clock=given.get("clock"))


def given_in(parsed: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(parsed).items() if value is not None}


def checked(read: Callable[[str], T]) -> Callable[[str], T]:
    """Let argparse show our own sentence, not its "invalid value"."""

    def check(typed: str) -> T:
        try:
            return read(typed)
        except (ValueError, Refusal) as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return check
