"""The flags that set up a game, on the command line or typed in plain mode."""

import argparse
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn, TypeVar

from parlour_client.games.catalogue import Catalogue
from parlour_client.visit.setup import Setup, read_option, solo_seats, solo_sides
from parlour_protocol.description import Description
from parlour_protocol.numbers import read_whole
from parlour_protocol.refusal import Refusal
from parlour_system.flags import number_from

T = TypeVar("T")


def read_game(games: Catalogue, line: str, with_friends: bool) -> Setup | None:
    """A game and its flags, typed in plain mode. None if only their help was asked for."""
    game, *flags = line.split() or [""]
    about = games.named(game)
    parser = _TypedParser(about.name)
    add_game_flags(parser, about)
    if with_friends:
        add = parser.add_argument
        add("--friends", type=number_from(0, 5, int), help="open seats (default: 1)")
        add("--private", action="store_true", help="not listed: only its code lets people in")
        add("--hints", action="store_true", help="allow hints between people")
        _add_days(parser)
    try:
        given = given_in(parser.parse_args(flags))
    except SystemExit:
        return None
    setup = setup_from(about, given)
    is_alone = not with_friends and about.kind != "board"  # So that no stranger sits down.
    setup.private, setup.hints = given.get("private", is_alone), given.get("hints", False)
    setup.fixed = "friends" in given
    if with_friends and about.kind == "board":
        setup.seats = [who if who == "me" else "open" for who in setup.seats]
    elif with_friends:
        setup.seats += ["open"] * min(given.get("friends", 1), about.seats[1] - len(setup.seats))
    return setup


def read_terms(about: Description, flags: list[str]) -> Setup | None:
    """The clock and the rules of a challenge. None as for `read_game`."""
    parser = _TypedParser(about.name)
    _add_terms(parser, about)
    _add_days(parser)
    try:
        return setup_from(about, given_in(parser.parse_args(flags)))
    except SystemExit:
        return None


def lengths_as_flags(line: str) -> str:
    """`3 days` or `for 20 minutes`, before any flag, as `--days 3` or `--minutes 20`."""
    words, dashes, flags = line.partition(" --")
    length = re.search(r"(?i)(?:\bfor )?\b(\d+) ?(day|minute|second|round)s?$", words.strip())
    if length is None:
        return line
    return f"{words.strip()[: length.start()]} --{length[2].lower()}s {length[1]}{dashes}{flags}"


def read_event(about: Description, flags: list[str]) -> dict[str, Any] | None:
    """The terms of a tournament, as `organise` takes them. None as for `read_game`."""
    parser = _TypedParser(about.name)
    _add_terms(parser, about)
    for flag in "--minutes", "--seconds", "--rounds":
        parser.add_argument(flag, type=checked(read_whole), metavar="N", help="its length")
    parser.add_argument("--start", type=checked(read_whole), metavar="N", help="in so many minutes")
    try:
        given = parser.parse_args(flags)
    except SystemExit:
        return None
    terms = {"options": setup_from(about, given_in(given)).options, "clock": given.clock}
    terms["seconds"] = given.seconds if given.minutes is None else 60 * given.minutes
    return terms | {"rounds": given.rounds, "starts_in": given.start and 60 * given.start}


class _TypedParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message[:1].upper()}{message[1:]}")


def add_game_flags(parser: argparse.ArgumentParser, about: Description) -> None:
    add = parser.add_argument
    sides = list(solo_sides(about)) if about.kind == "board" else ["watch"]
    add("--as", dest="side", type=str.lower, choices=sides, help="your side")
    levels = (
        f"the AI's: {about.level_list()} (default: the last you played, or {about.usual_level})"
    )
    add(
        "--level",
        type=lambda typed: about.level_named(typed.lower()) or typed,
        choices=about.levels,
        metavar="LEVEL",
        help=levels,
    )
    if about.kind != "board":
        most = about.seats[1] - 1
        add("--ai", type=number_from(0, most, int), metavar="N", help="how many AIs play too")
    _add_terms(parser, about)


def _add_terms(parser: argparse.ArgumentParser, about: Description) -> None:
    add = parser.add_argument
    add("--clock", type=checked(read_whole), metavar="SECONDS", help="the time for each move")
    for option in about.options:
        text = f"{option.label.lower()} (default: {option.default})".replace("%", "%%")
        read = checked(partial(read_option, option))
        add(f"--{option.name}", type=read, choices=option.choices or None, help=text)


def _add_days(parser: argparse.ArgumentParser) -> None:
    text = "for each move, which makes it a slow game"
    parser.add_argument("--days", type=number_from(0, 1000, int), metavar="N", help=text)


def setup_from(about: Description, given: dict[str, Any]) -> Setup:
    level = given.get("level")
    seats = solo_seats(about, given.get("side"), level, given.get("ai", 0))
    options = {option.name: given[option.name] for option in about.options if option.name in given}
    return Setup(about.name, seats, options, clock=given.get("clock"), days=given.get("days"))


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
