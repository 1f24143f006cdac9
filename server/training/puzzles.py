"""Find puzzles in self-play. The engine proves each, and the plain solver must agree."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from parlour_protocol.games.ultimate import Move
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate.engine import Engine
from parlour_server.ai.ultimate.puzzles import DAILY_FILE, PUZZLES_FILE
from parlour_server.ai.ultimate.search import Search
from parlour_server.ai.ultimate.solver import UNLIMITED, Solver, TooHard
from parlour_server.games.ultimate import GAME, BigBoard
from parlour_server.notation.boards import NOTATIONS

DEPTHS = (2, 3, 4, 5)
SIMULATIONS = 1500
POSITIONS_TO_CHECK = 4000
FEWEST_CHOICES = 4


def late_positions(random: Random) -> Iterator[BigBoard]:
    engine, mind, position, game = Engine(), Mind("normal", random, 3600), BigBoard(), []
    while not position.outcome:
        game.append(position)
        position = GAME.play(
            position, engine.choose(GAME.view(position, None), position.mover, mind)
        )[0]
    return iter(game[-14:-2])


def proven_chance(position: BigBoard) -> float | None:
    """For the side to move."""
    if position.outcome:
        return (
            float(position.mover in position.outcome.winners) if position.outcome.winners else 0.5
        )
    search = Search(GAME.view(position, None), position.mover, most_nodes=81 * (SIMULATIONS + 2))
    search.run(3600, SIMULATIONS, hurry=False)
    return search.chance() if search.is_proven else None


def only_winning_move(position: BigBoard) -> Move | None:
    moves, winning = GAME.legal_moves(position), []
    if len(moves) < FEWEST_CHOICES or proven_chance(position) != 1:
        return None
    for move in moves:
        chance = proven_chance(GAME.play(position, move)[0])
        winning += [move] * (chance == 0)
        if chance is None or len(winning) > 1:
            return None
    return winning[0] if winning else None


def find_puzzles(each: int, seed: int, depths: Sequence[int] = DEPTHS) -> list[str]:
    """So many of each depth, and at most one from a game."""
    found: dict[int, list[str]] = {depth: [] for depth in depths}
    for number in count():
        if all(len(texts) == each for texts in found.values()):
            break
        for position in late_positions(Random(f"{seed} {number}")):
            with suppress(TooHard):
                if move := only_winning_move(position):
                    solver = Solver(POSITIONS_TO_CHECK)
                    depth = solver.depth(position, depths[-1])
                    if depth in found and len(found[depth]) < each:
                        assert solver.winning_moves(position, UNLIMITED) == [move], position
                        found[depth].append(NOTATIONS[GAME.name].write_position(position))
                        break
    return [f"{depth} {text}" for depth, texts in found.items() for text in texts]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m training.puzzles", description=__doc__)
    parser.add_argument(
        "--daily", action="store_true", help="those of the days, and not the others"
    )
    if parser.parse_args().daily:
        file, lines = DAILY_FILE, find_puzzles(370, seed=2, depths=(2, 3))
        Random(2).shuffle(lines)
    else:
        file, lines = PUZZLES_FILE, find_puzzles(75, seed=1)
    file.write_text("".join(f"{line}\n" for line in lines))
