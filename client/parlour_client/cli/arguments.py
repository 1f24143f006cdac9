"""The command line of `parlour`, read into what is to be done."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from typing import get_args

from parlour_client.games.catalogue import Catalogue
from parlour_client.net.dial import trusting
from parlour_client.visit.command import SSH_PORT, Command
from parlour_client.visit.game_flags import add_game_flags, checked, given_in, setup_from
from parlour_protocol import contest
from parlour_protocol.address import read_address
from parlour_protocol.description import Description
from parlour_protocol.games.ultimate import TIEBREAKS
from parlour_protocol.requests import Moderation
from parlour_protocol.server_keys import read_server_key
from parlour_protocol.text import clean, clean_name, read_carry_code
from parlour_system.flags import (
    add_pace_flags,
    add_server_flags,
    add_version_flag,
    number_from,
    path,
    take_password,
)


def read_command(arguments: Sequence[str] | None = None) -> Command:
    games = Catalogue().playable
    parser, handed_on = _parser(games.values())
    arguments, program = list(sys.argv[1:] if arguments is None else arguments), list[str]()
    if "bot" in arguments and "--" in arguments:  # What follows is the bot's own, flags and all.
        end = arguments.index("--")
        arguments, program = arguments[:end], arguments[end + 1 :]
    if not program and parser.parse_known_args(arguments)[0].verb == "bot":
        parser.error("give the program last, after --, as in: -- python3 bot.py")
    given = given_in(parser.parse_args(arguments))
    given["program"] = program
    code = given.get("code") or given.get("address", ("", ""))[1]
    command = Command(
        given.get("verb", "home"),
        given.get("name"),
        plain="plain" in given,
        ascii="ascii" in given,
        setup=setup_from(games[given["game"]], given) if given.get("verb") == "play" else None,
        address=given["address"][0] if "address" in given else None,
        code=None if read_carry_code(code) else code or None,
        carry_code=read_carry_code(code),
        data=given.pop("data", None),
        password=take_password(parser, given),
        tls=given.get("ca"),
        server_key=given.get("server_key"),
        ssh="ssh" in given,
        ssh_host=given.get("ssh_host", given.get("host")),
        ssh_port=given.get("ssh_port", SSH_PORT),
        given=given,
    )
    for flag, dest in {action.option_strings[0]: action.dest for action in handed_on}.items():
        value = given.get(dest, [])
        for each in value if isinstance(value, list) else [value]:
            negated = flag.replace("--", "--no-")
            command.server_flags.append(
                flag if each is True else negated if each is False else f"{flag}={each}"
            )
    return command


def _parser(
    offered: Iterable[Description],
) -> tuple[argparse.ArgumentParser, list[argparse.Action]]:
    """Also returns the flags that are handed on to a server."""
    # With no default, so that a flag before the verb is not overwritten by the verb's parser.
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    add = common.add_argument
    add("--name", type=checked(clean_name), help="who is playing")
    add("--plain", action="store_true", help="lines of text, for screen readers and scripts")
    add("--ascii", action="store_true", help="draw without Unicode")
    add(
        "--ca",
        type=checked(trusting),
        metavar="FILE",
        help="verify the server against this certificate",
    )
    add(
        "--server-key",
        type=checked(read_server_key),
        metavar="KEY",
        help="the key that it must have",
    )
    about = "A game room for the local network. With no command, the home screen."
    parser = argparse.ArgumentParser("parlour", parents=[common], description=about)
    add_version_flag(parser)
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND")

    play = verbs.add_parser("play", parents=[common], help="go straight into a new solo game")
    games = play.add_subparsers(dest="game", metavar="GAME", required=True)
    handed_on = []
    for offer in offered:
        game = games.add_parser(offer.name, parents=[common], help=offer.blurb.lower())
        add_game_flags(game, offer)
        handed_on += add_pace_flags(game)

    host = verbs.add_parser("host", parents=[common], help="open a server and enter its lobby")
    handed_on += add_server_flags(host)
    host.add_argument("--ssh", action="store_true", default=None, help="also let guests in by SSH")

    handed_on += add_pace_flags(
        verbs.add_parser("web", parents=[common], help="play solo in a browser")
    )

    ssh = verbs.add_parser("ssh", parents=[common], help="let guests into a running server by SSH")
    add = ssh.add_argument
    add("address", nargs="?", type=checked(_read_place), metavar="ADDRESS", help="default: here")
    for add in (host.add_argument, ssh.add_argument):
        add("--ssh-host", metavar="ADDRESS", help="listen for SSH only here")
        add("--ssh-port", type=number_from(0, 65535, int), metavar="N", help=f"default: {SSH_PORT}")

    join = verbs.add_parser("join", parents=[common], help="enter a server's lobby, or one room")
    add = join.add_argument
    add("address", nargs="?", type=checked(_read_place), metavar="ADDRESS", help="default: nearby")
    add(
        "code",
        nargs="?",
        type=lambda typed: clean(typed)[:32],
        metavar="CODE",
        help="a room's, or your name's",
    )
    _add_moderate_flags(verbs.add_parser("moderate", help="be the host of this machine's server"))
    _add_bot_flags(verbs.add_parser("bot", parents=[common], help="seat a contest bot on a server"))
    verbs.add_parser("arena", help="play matches between bots")
    verbs.add_parser("backup", help="write all that this machine's server keeps to one file")
    verbs.add_parser("restore", help="put such a file back")
    add = verbs.add_parser("analyse", parents=[common], help="open the analysis board").add_argument
    add("game", type=str.lower, choices=contest.GAMES)
    add("text", nargs="*", metavar="TEXT_OR_FILE", help="a game or a position; - is standard input")
    add(
        "--number",
        type=number_from(1, 10**6, int),
        metavar="N",
        help="which of a file's games (default: 1)",
    )
    add("--tiebreak", type=str.lower, choices=TIEBREAKS, help="in ultimate, unless the text says")
    add("--json", action="store_true", default=None, help="print the analysis, and exit")
    add = verbs.add_parser(
        "export", parents=[common], help="print your finished games"
    ).add_argument
    add(
        "address",
        nargs="?",
        type=checked(_read_place),
        metavar="ADDRESS",
        help="default: solo play",
    )
    add("--format", type=str.lower, choices=("text", "csv", "json"), help="default: text")
    return parser, handed_on


def _add_bot_flags(parser: argparse.ArgumentParser) -> None:
    parser.usage = "parlour bot ADDRESS GAME [FLAGS] -- COMMAND ..."
    add = parser.add_argument
    add("address", type=checked(_read_place), metavar="ADDRESS")
    add("game", type=str.lower, choices=contest.GAMES)
    add("--games", type=number_from(1, 10**9, int), metavar="N", help="stop after so many")
    add(
        "--move-ms",
        type=number_from(1, 3_600_000, int),
        metavar="MS",
        help="resign if it takes longer (default: 5000)",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--tiebreak", type=str.lower, choices=TIEBREAKS, help="of its quick matches, in ultimate")
    add(
        "--room",
        type=lambda typed: clean(typed)[:32],
        metavar="CODE",
        help="play here, and not quick matches",
    )
    add(
        "--tournament",
        type=number_from(0, 2**53, int),
        metavar="ID",
        help="enter this, and play to its end",
    )


def _add_moderate_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "action",
        type=str.lower,
        choices=["list", "code", "roster", "approve", "season", *get_args(Moderation)],
    )
    add("subject", nargs="*", metavar="WHO", help="a name, a room's code, or a tournament's number")
    add("--to", metavar="NAME", help="the new name, or the one to merge into")
    add("--yes", action="store_true", default=None, help="merge, delete or close without asking")
    add("--data", type=path, metavar="DIR", help="the server's folder, if it is not the usual one")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--name-only", action="store_true", default=None, help="do not hold off a ban's address")
    add("--anyway", action="store_true", default=None, help="do, though others share it")


def _read_place(typed: str) -> tuple[str, str]:
    """The address, and the code that a browser's link may have after it."""
    return str(read_address(typed)), clean(typed.partition("#")[2])[:32]
