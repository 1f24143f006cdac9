"""The server's command-line flags, which `parlour host` takes too and hands on."""

import argparse
from collections.abc import Callable
from pathlib import Path

from parlour_protocol import DEFAULT_PORT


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


def folder(typed: str) -> Path:
    return Path(typed).expanduser().absolute()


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
            help="the hard AI's time for a move in ultimate (default: 1000)",
        ),
    ]


def add_server_flags(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    """Every flag defaults to None, which leaves the choice to the server's own settings."""
    add = parser.add_argument_group("the server").add_argument
    return [
        add("--host", metavar="ADDRESS", help="listen only here (default: every interface)"),
        add(
            "--port",
            type=number_from(0, 65535, int),
            help=f"the port (default: {DEFAULT_PORT}; 0: any free one)",
        ),
        add("--data", type=folder, metavar="DIR", help="the folder that keeps players and games"),
        *add_pace_flags(parser),
    ]
