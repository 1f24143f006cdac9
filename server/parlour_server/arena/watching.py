"""One game in view in the terminal, and a person as one of its players."""

import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import convert, to_builtins

from parlour_protocol import contest
from parlour_server.arena.contestants import Chooser
from parlour_server.arena.match import Match
from parlour_server.arena.pair import Played
from parlour_server.notation.boards import NOTATIONS
from parlour_server.notation.scores import AnyBoard
from parlour_system.program import Exchange, printable_lines

ME = "me"


class Stopped(Exception):
    """The person has pressed Ctrl-C or Ctrl-D at a prompt."""


@dataclass
class Person:
    name: str

    def build(self) -> str:
        return ME

    @asynccontextmanager
    async def for_one_game(
        self, game: AnyBoard, random: Random, said: list[Exchange]
    ) -> AsyncIterator[Chooser]:
        async def choose(position: Any, last: Any, offered: list[Any]) -> Any:
            if last is None:
                print(*picture(game, position), sep="\n")
            example = contest.to_grid(min(to_builtins(offered), key=contest.to_grid))
            while True:
                typed = _ask(f"Your move, as a row and a column, such as {example}: ")
                move = contest.from_grid(game.name, typed.replace(",", " ").strip("() "))
                if move is None:
                    print("Type two of the numbers beside the board, with a space between them.")
                elif (chosen := convert(move, game.move_type)) in offered:
                    return chosen
                else:
                    print("That cell cannot be played now. Those that can are marked +.")

        yield choose


def picture(game: AnyBoard, position: Any) -> list[str]:
    """With a bot's rows and columns, and + for a legal move. A won board is filled."""
    view = to_builtins(game.view(position, None))
    boards = view.get("boards") or [view["board"]]
    legal = [] if position.outcome else to_builtins(game.legal_moves(position))
    cells = {}
    for board, (marks, fate) in enumerate(zip(boards, view.get("big", "."), strict=True), 1):
        for cell, mark in enumerate(marks, 1):
            cells[contest.to_grid({"board": board, "cell": cell})] = fate if fate in "XO" else mark
    cells |= dict.fromkeys(map(contest.to_grid, legal), "+")
    numbers = range(3 if len(boards) == 1 else 9)
    rows = [(" ", *map(str, numbers))]
    rows += [(str(row), *(cells[f"{row} {column}"] for column in numbers)) for row in numbers]
    lines = []
    for at, (head, *marks) in enumerate(rows):
        threes = (" ".join(marks[start : start + 3]) for start in numbers[::3])
        lines += ["   ------+-------+------"] * (at in (4, 7))
        lines.append(f"{head}  {(' | ' if at else '   ').join(threes)}")
    return lines


def show_turn(match: Match, played: Played, said: list[Exchange]) -> None:
    """`said` is of the one who has just moved."""
    seat, move = (len(played.moves) - 1) % 2, played.moves[-1]
    print(
        f"\n{len(played.moves)}. {match.contestants[played.players[seat]].name} ({'XO'[seat]}) "
        f"plays {contest.to_grid(to_builtins(move))} "
        f"({NOTATIONS[match.game.name].write_move(move)} in Parlour's notation)"
    )
    for exchange in said[-1:]:
        print(*(f"  > {line}\n" for line in printable_lines(exchange.errors)), sep="", end="")
    print(*picture(match.game, played.position), sep="\n")
    has_person = any(isinstance(each, Person) for each in match.contestants)
    if sys.stdin.isatty() and not has_person and not played.position.outcome:
        _ask("Enter for the next move, or Ctrl-C to stop. ")


def _ask(prompt: str) -> str:
    """The event loop stands still meanwhile, and so could not see to Ctrl-C itself."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()
        raise Stopped from None
    finally:
        signal.signal(signal.SIGINT, handler)
