"""The server's command-line flags, which `parlour host` takes too and hands on."""

import argparse
import getpass
import ipaddress
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from parlour_protocol import DEFAULT_PORT, VERSION

PASSWORD_VARIABLE = "PARLOUR_PASSWORD"


def number_from(low: float, high: float, kind: Callable[[str], float]) -> Callable[[str], float]:
    def read(typed: str) -> float:
        try:
            if low <= (number := kind(typed)) <= high:
                return number
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{typed!r} is not {noun} from {low:,} to {high:,}")

    return read


def path(typed: str) -> Path:
    return Path(typed).expanduser().absolute()


def add_version_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")


def add_pace_flags(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    add = parser.add_argument_group("the AI").add_argument
    return [
        add(
            "--pace",
            type=number_from(0, 60, float),
            metavar="SECONDS",
            help="the pause before an AI's move (default: 0.6; 0: none)",
        ),
        add(
            "--think-ms",
            type=number_from(1, 60_000, int),
            metavar="N",
            help="the hard AI's time for a move, where it searches (default: 1000)",
        ),
        add("--ai-seed", type=number_from(0, 2**32, int), metavar="N", help="repeat its choices"),
    ]


def add_server_flags(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    """Every flag defaults to None, which leaves the choice to the server's own settings."""
    add = parser.add_argument_group("the server").add_argument
    # No flag takes the password itself, which anyone could read in the list of processes.
    add(
        "--password",
        action="store_true",
        default=None,
        help=f"ask for a password that players must give (or set {PASSWORD_VARIABLE})",
    )
    add("--password-file", type=path, metavar="FILE", help="read that password from a file")
    return [
        add("--host", metavar="ADDRESS", help="listen only here (default: every interface)"),
        add(
            "--port",
            type=number_from(0, 65535, int),
            help=f"the port (default: {DEFAULT_PORT}; 0: any free one)",
        ),
        add("--data", type=path, metavar="DIR", help="the folder that keeps players and games"),
        add(
            "--durable",
            action=argparse.BooleanOptionalAction,
            help="wait for the disk at every move, so that a power cut loses none (default: yes)",
        ),
        add(
            "--public",
            action="store_true",
            default=None,
            help="admit any address (default: only local networks, unless there is a password)",
        ),
        add(
            "--rate-limit",
            type=number_from(0, 1_000_000, int),
            metavar="N",
            help="messages a second on a connection (default: 50; 0: no limit)",
        ),
        add(
            "--max-per-address",
            type=number_from(0, 1_000_000, int),
            metavar="N",
            help="connections, and new names an hour, for one address (default: 64; 0: no limit)",
        ),
        add("--cert", type=path, metavar="FILE", help="a PEM certificate, for https and no http"),
        add("--key", type=path, metavar="FILE", help="the certificate's private key"),
        add("--no-web", action="store_true", default=None, help="serve no browser client"),
        add("--allow-origin", action="append", metavar="URL", help="let this web page connect"),
        add(
            "--trust-door",
            action="append",
            type=ipaddress.ip_address,
            metavar="IP",
            help="let another machine run `parlour ssh` for this server",
        ),
        add(
            "--trust-proxy",
            action="append",
            type=ipaddress.ip_address,
            metavar="IP",
            help="count the guests of the reverse proxy there by its X-Forwarded-For",
        ),
        *add_pace_flags(parser),
    ]


def take_password(parser: argparse.ArgumentParser, given: dict[str, Any]) -> str | None:
    """Get the password in the way that the flags ask, and take those flags out of `given`."""
    file, ask = given.pop("password_file", None), given.pop("password", None)
    inherited = os.environ.pop(PASSWORD_VARIABLE, None)  # No program that we start is to get it.
    if not file and not ask:
        return inherited or None
    try:
        text = (
            file.read_text("utf-8-sig") if file else getpass.getpass("A password for the server: ")
        )
    except (OSError, UnicodeError) as error:
        parser.error(f"cannot read the password from {file}: {error}")
    except (EOFError, KeyboardInterrupt):
        text = ""
    if len(lines := text.strip().splitlines()) != 1:
        parser.error("the password must be one line, and not empty")
    return lines[0]
