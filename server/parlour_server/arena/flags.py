"""The command line of `parlour arena`."""

import argparse
import os
import shlex
from collections.abc import Callable
from pathlib import Path

from parlour_protocol import contest
from parlour_protocol.games.ultimate import TIEBREAKS
from parlour_system.flags import number_from, path

MOST_GAMES = 1_000_000
STARTERS = Path(__file__).with_name("starters")


class _WriteStarter(argparse.Action):
    def __call__(
        self, parser: argparse.ArgumentParser, _: object, typed: object, __: object = None
    ) -> None:
        file = path(str(typed))
        if file.suffix not in (".py", ".js"):
            parser.error("--starter takes a name that ends in .py or .js")
        try:
            with file.open("xb") as new:
                new.write((STARTERS / f"bot{file.suffix}").read_bytes())
        except OSError as error:
            parser.exit(1, f"Cannot write {typed}: {error.strerror}.\n")
        command = f"parlour arena ultimate {shlex.quote(str(typed))} ai:1 --games 20"
        print(f"Wrote {typed}. To test it:\n\n    {command} --html report.html")
        parser.exit()


def _output(*suffixes: str) -> Callable[[str], Path]:
    """Checked before the match, which may be long. A forgotten name must not overwrite a bot."""

    def read(typed: str) -> Path:
        file = path(typed)
        if file.exists() and file.suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"{typed} exists, and is no {suffixes[0]} file")
        if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
            raise argparse.ArgumentTypeError(f"{typed} cannot be written there")
        return file

    return read


def make_parser() -> argparse.ArgumentParser:
    about = "Play a match between bots, or all against all. A bot speaks the contest protocol."
    parser = argparse.ArgumentParser("parlour arena", description=about)
    add, milliseconds = parser.add_argument, number_from(1, 3_600_000, int)
    add("game", type=str.lower, choices=contest.GAMES)
    add(
        "contestants",
        nargs="+",
        metavar="BOT",
        help='a program, a folder of them, a command such as "python3 bot.py", ai:LEVEL, or me; '
        "NAME= before it names it",
    )
    add(
        "--games",
        type=number_from(1, MOST_GAMES, int),
        metavar="N",
        help="for each pair (default: 100; with a folder, 4)",
    )
    add(
        "--move-ms",
        type=milliseconds,
        default=100,
        metavar="MS",
        help="the time for a move (default: 100)",
    )
    add(
        "--first-ms",
        type=milliseconds,
        default=1000,
        metavar="MS",
        help="the least for a first move (default: 1000)",
    )
    add(
        "--margin-ms",
        type=number_from(0, 60_000, int),
        default=100,
        metavar="MS",
        help="allowed on top, and ten times as much for a first move (default: 100)",
    )
    add(
        "--tiebreak",
        type=str.lower,
        choices=TIEBREAKS,
        help="in ultimate (default: boards, as in contests)",
    )
    add(
        "--jobs",
        type=number_from(1, 256, int),
        metavar="N",
        help="games side by side (default: as the cores allow)",
    )
    add(
        "--sprt",
        action="store_true",
        help="stop as soon as it is known who is stronger, or that neither is",
    )
    add(
        "--sprt-elo",
        nargs=2,
        type=number_from(-1000, 1000, float),
        metavar=("LOW", "HIGH"),
        help="the two differences to tell apart (default: -20 20)",
    )
    add(
        "--opening",
        type=number_from(0, 20, int),
        default=0,
        metavar="N",
        help="random first moves, each offered as the only legal one",
    )
    add(
        "--seed",
        type=number_from(0, 2**32, int),
        metavar="N",
        help="repeat the openings and the AI's choices",
    )
    add(
        "--record",
        type=path,
        metavar="FILE",
        help="keep the games here, and play only those that it lacks",
    )
    add(
        "--memory-mb",
        type=number_from(64, 1_000_000, int),
        default=1024,
        metavar="MB",
        help="the most for a program (default: 1024)",
    )
    add("--watch", action="store_true", help="show one game, move by move")
    add(
        "--html",
        type=_output(".html", ".htm"),
        metavar="FILE",
        help="write a page with every turn of every game",
    )
    add("--review", action="store_true", help="with --html: mark the move that lost each game")
    add("--csv", type=_output(".csv"), metavar="FILE", help="write the ranking for a spreadsheet")
    add(
        "--starter",
        action=_WriteStarter,
        metavar="FILE",
        help="write a first bot, as bot.py or bot.js, and stop",
    )
    add("--json", action="store_true", help="print only JSON")
    return parser
