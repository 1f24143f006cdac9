"""Make the opening book: each position that it can meet in its first plies, searched for long."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from parlour_protocol.games.ultimate import BOARDS, TIEBREAKS, Move
from parlour_server.ai.ultimate.book import BOOK_FILE, entry_of
from parlour_server.ai.ultimate.engine import BROAD
from parlour_server.ai.ultimate.search import Search
from parlour_server.ai.ultimate.symmetry import SYMMETRIES
from parlour_server.games.ultimate import GAME, BigBoard
from training import deep_book

AS_GOOD = 0.012  # On the scale from -1 to 1.
DEEP_POSITIONS, DEEP_SIMULATIONS = 900, 150_000


def good_moves(position: BigBoard, simulations: int) -> list[Move]:
    search = Search(GAME.view(position, None), position.mover)
    search.tuning = BROAD
    search.drop_mirror_images()
    search.run(float("inf"), simulations)
    merits = search.merits()
    return [move for move in merits if merits[move] > max(merits.values()) - AS_GOOD]


def make_book(plies: int, simulations: int) -> dict[str, list[list[int]]]:
    book: dict[str, list[list[int]]] = {}

    def replies(position: BigBoard) -> Iterator[BigBoard]:
        return (GAME.play(position, move)[0] for move in GAME.legal_moves(position))

    def learn(position: BigBoard, ply: int) -> None:
        entries = [entry_of(GAME.view(position, None), symmetry) for symmetry in SYMMETRIES]
        if ply < plies and not book.keys() & entries:
            moves = good_moves(position, simulations)
            book[entries[0]] = [[move.board, move.cell] for move in moves]
            for move in moves:
                for reply in replies(GAME.play(position, move)[0]):
                    learn(reply, ply + 2)

    for tiebreak in TIEBREAKS:
        learn(start := BigBoard(tiebreak=tiebreak), 0)
        for opened in replies(start):
            learn(opened, 1)
    return book


def with_deep_lines(book: dict[str, list[list[int]]]) -> dict[str, list[list[int]]]:
    """Under the contest's rule, after the move that strong engines begin with."""
    start = GAME.play(BigBoard(tiebreak=BOARDS), Move(5, 5))[0]
    others = {key: moves for key, moves in book.items() if not {BOARDS, "X55"} <= set(key.split())}
    return others | deep_book.entries(start, DEEP_POSITIONS, DEEP_SIMULATIONS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m training.book", description=__doc__)
    parser.add_argument("--plies", type=int, default=3, choices=range(1, 6))
    parser.add_argument("--simulations", type=int, default=2_000_000)
    parser.add_argument("--out", type=Path, default=BOOK_FILE)
    given = parser.parse_args()
    entries = with_deep_lines(make_book(given.plies, given.simulations)).items()
    lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(moves)}" for key, moves in entries)
    given.out.write_text(f"{{\n{lines}\n}}\n")
