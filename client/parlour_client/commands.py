"""The command line of `parlour`, read into what is to be done."""

import argparse
import ssl
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from parlour_client.dial import trusting
from parlour_client.games import GAMES, game_named
from parlour_client.games.setup import LEVELS, Setup, solo_seats
from parlour_client.games.words import Words
from parlour_client.local_server import LocalServer
from parlour_client.numbers import read_whole
from parlour_protocol.address import read_address
from parlour_protocol.flags import add_pace_flags, add_server_flags, number_from, take_password
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, clean_name

T = TypeVar("T")

SSH_PORT = 7222


@dataclass
class Command:
    verb: str = "home"
    name: str | None = None
    plain: bool = False
    ascii: bool = False
    setup: Setup | None = None
    address: str | None = None
    code: str | None = None
    data: Path | None = None
    password: str | None = None
    tls: ssl.SSLContext | None = None
    ssh: bool = False
    ssh_host: str | None = None
    ssh_port: int = SSH_PORT
    server_flags: list[str] = field(default_factory=list)

    def hosting(self, home: Path) -> LocalServer:
        return LocalServer(self.data or home / "server", self.server_flags, self.password)


def read_command(arguments: Sequence[str] | None = None) -> Command:
    parser, handed_on = _parser()
    given = _given(parser.parse_args(arguments))
    command = Command(
        given.get("verb", "home"),
        given.get("name"),
        plain="plain" in given,
        ascii="ascii" in given,
        setup=_setup(GAMES[given["game"]], given) if "game" in given else None,
        address=str(given["address"]) if "address" in given else None,
        code=given.get("code"),
        data=given.pop("data", None),
        password=take_password(parser, given),
        tls=given.get("ca"),
        ssh="ssh" in given,
        ssh_host=given.get("ssh_host", given.get("host")),
        ssh_port=given.get("ssh_port", SSH_PORT),
    )
    for flag, dest in {action.option_strings[0]: action.dest for action in handed_on}.items():
        value = given.get(dest, [])
        for each in value if isinstance(value, list) else [value]:
            command.server_flags.append(flag if each is True else f"{flag}={each}")
    return command


def read_game(line: str, with_friends: bool) -> Setup | None:
    """A game and its flags, typed in plain mode. None if only their help was asked for."""
    game, *flags = line.split() or [""]
    words = GAMES[game_named(game)]
    parser = _TypedParser(words.name)
    _add_game_flags(parser, words)
    if with_friends:
        add = parser.add_argument
        add("--friends", type=number_from(0, 5, int), default=1, help="open seats (default: 1)")
        add("--private", action="store_true", help="not listed: only its code lets people in")
        add("--hints", action="store_true", help="allow hints between people")
    try:
        given = _given(parser.parse_args(flags))
    except SystemExit:
        return None
    setup = _setup(words, given)
    setup.private, setup.hints = given.get("private", False), given.get("hints", False)
    if with_friends and words.kind == "board":
        setup.seats = [who if who == "me" else "open" for who in setup.seats]
    elif with_friends:
        setup.seats += ["open"] * min(given["friends"], 6 - len(setup.seats))
    return setup


class _TypedParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message[:1].upper()}{message[1:]}")


def _parser() -> tuple[argparse.ArgumentParser, list[argparse.Action]]:
    """Also returns the flags that are handed on to a server."""
    # With no default, so that a flag before the verb is not overwritten by the verb's parser.
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    add = common.add_argument
    add("--name", type=_checked(clean_name), help="who is playing")
    add("--plain", action="store_true", help="lines of text, for screen readers and scripts")
    add("--ascii", action="store_true", help="draw without Unicode")
    add("--ca", type=_checked(trusting), metavar="FILE", help="trust this certificate for wss://")
    about = "A game room for the local network. With no command, the home screen."
    parser = argparse.ArgumentParser("parlour", parents=[common], description=about)
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND")

    play = verbs.add_parser("play", parents=[common], help="go straight into a new solo game")
    games = play.add_subparsers(dest="game", metavar="GAME", required=True)
    handed_on = []
    for words in GAMES.values():
        game = games.add_parser(words.name, parents=[common], help=words.blurb.lower())
        _add_game_flags(game, words)
        handed_on += add_pace_flags(game)

    host = verbs.add_parser("host", parents=[common], help="open a server and enter its lobby")
    handed_on += add_server_flags(host)

    host.add_argument("--ssh", action="store_true", default=None, help="also let guests in by SSH")

    ssh = verbs.add_parser("ssh", parents=[common], help="let guests into a running server by SSH")
    add = ssh.add_argument
    add("address", nargs="?", type=_checked(read_address), metavar="ADDRESS", help="default: here")
    for add in (host.add_argument, ssh.add_argument):
        add("--ssh-host", metavar="ADDRESS", help="listen for SSH only here")
        add("--ssh-port", type=number_from(0, 65535, int), metavar="N", help=f"default: {SSH_PORT}")

    join = verbs.add_parser("join", parents=[common], help="enter a server's lobby, or one room")
    add = join.add_argument
    add(
        "address", nargs="?", type=_checked(read_address), metavar="ADDRESS", help="default: nearby"
    )
    add("code", nargs="?", type=lambda typed: clean(typed)[:32], metavar="CODE", help="a room's")
    return parser, handed_on


def _add_game_flags(parser: argparse.ArgumentParser, words: Words[Any]) -> None:
    add = parser.add_argument
    sides = ("x", "o", "both", "watch") if words.kind == "board" else ("watch",)
    add("--as", dest="side", type=str.lower, choices=sides, help="your side")
    add("--level", type=str.lower, choices=LEVELS, help="the AI's (default: hard)")
    if words.kind != "board":
        add("--ai", type=number_from(0, 5, int), metavar="N", help="how many AIs play too")
    add("--clock", type=_checked(read_whole), metavar="SECONDS", help="the time for each move")
    for option in words.options:
        text = f"{option.label.lower()} (default: {option.blank})"
        add(
            f"--{option.name}",
            type=_checked(option.read),
            choices=option.choices or None,
            help=text,
        )


def _setup(words: Words[Any], given: dict[str, Any]) -> Setup:
    seats = solo_seats(
        words, given.get("side", "x"), given.get("level", "hard"), given.get("ai", 0)
    )
    options = {option.name: given[option.name] for option in words.options if option.name in given}
    return Setup(words.name, seats, options, clock=given.get("clock"))


def _given(parsed: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(parsed).items() if value is not None}


def _checked(read: Callable[[str], T]) -> Callable[[str], T]:
    """Let argparse show our own sentence, not its "invalid value"."""

    def check(typed: str) -> T:
        try:
            return read(typed)
        except (ValueError, Refusal) as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return check
