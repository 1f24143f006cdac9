"""The command line of `parlour`, read into what is to be done."""

import argparse
import ssl
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from parlour_client.dial import trusting
from parlour_client.games import GAMES
from parlour_client.games.setup import LEVELS, Setup, solo_seats
from parlour_protocol.address import read_address
from parlour_protocol.flags import add_pace_flags, add_server_flags, number_from, take_password
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, clean_name

T = TypeVar("T")


@dataclass
class Command:
    verb: str = "home"
    name: str | None = None
    setup: Setup | None = None
    address: str | None = None
    code: str | None = None
    data: Path | None = None
    password: str | None = None
    tls: ssl.SSLContext | None = None
    server_flags: list[str] = field(default_factory=list)


def read_command(arguments: Sequence[str] | None = None) -> Command:
    # With no default, so that a flag before the verb is not overwritten by the verb's parser.
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--name", type=_checked(clean_name), help="who is playing")
    common.add_argument(
        "--ca", type=_checked(trusting), metavar="FILE", help="trust this certificate for wss://"
    )
    parser = argparse.ArgumentParser(
        "parlour",
        parents=[common],
        description="A game room for the local network. With no command, the home screen.",
    )
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND")

    play = verbs.add_parser("play", help="go straight into a new game on this machine")
    games = play.add_subparsers(dest="game", metavar="GAME", required=True)
    handed_on = []
    for words in GAMES.values():
        game = games.add_parser(words.name, parents=[common], help=words.blurb.lower())
        sides = ("x", "o", "both", "watch") if words.kind == "board" else ("watch",)
        game.add_argument("--as", dest="side", type=str.lower, choices=sides, help="your side")
        game.add_argument(
            "--level", type=str.lower, choices=LEVELS, help="the AI's (default: hard)"
        )
        if words.kind != "board":
            game.add_argument("--ai", type=number_from(0, 5, int), help="how many AIs play too")
        for option in words.options:
            text = f"{option.label.lower()} (default: {option.blank})"
            game.add_argument(f"--{option.name}", type=_checked(option.read), help=text)
        handed_on += add_pace_flags(game)

    host = verbs.add_parser("host", parents=[common], help="open a server and enter its lobby")
    handed_on += add_server_flags(host)

    join = verbs.add_parser("join", parents=[common], help="enter a server's lobby, or one room")
    join.add_argument("address", nargs="?", type=_checked(read_address), metavar="ADDRESS")
    join.add_argument("code", nargs="?", type=lambda typed: clean(typed)[:32], metavar="CODE")

    given = {k: v for k, v in vars(parser.parse_args(arguments)).items() if v is not None}
    command = Command(given.get("verb", "home"), given.get("name"), data=given.pop("data", None))
    command.password, command.tls = take_password(parser, given), given.get("ca")
    if "address" in given:
        command.address, command.code = str(given["address"]), given.get("code")
    for flag, dest in {action.option_strings[0]: action.dest for action in handed_on}.items():
        value = given.get(dest, [])
        for each in value if isinstance(value, list) else [value]:
            command.server_flags.append(flag if each is True else f"{flag}={each}")
    if "game" in given:
        words = GAMES[given["game"]]
        side, level = given.get("side", "x"), given.get("level", "hard")
        options = {
            option.name: given[option.name] for option in words.options if option.name in given
        }
        command.setup = Setup(
            words.name, solo_seats(words, side, level, given.get("ai", 0)), options
        )
    return command


def _checked(read: Callable[[str], T]) -> Callable[[str], T]:
    """Let argparse show our own sentence, not its "invalid value"."""

    def check(typed: str) -> T:
        try:
            return read(typed)
        except (ValueError, Refusal) as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return check
