"""Refereeing games, side by side, until enough have been played."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any

from parlour_protocol.system.program import Misbehaved
from parlour_server.arena import statistics
from parlour_server.arena.contestants import Contestant
from parlour_server.notation.scores import AnyBoard, first_position


@dataclass
class Played:
    round: int  # Its number among the games of these two, from 1.
    players: tuple[int, int]  # X and O, as places among the contestants.
    moves: list[Any] = field(default_factory=list)
    position: Any = None  # The last.
    winner: int | None = None  # A seat.
    reason: str = "draw"
    seconds: list[float] = field(default_factory=lambda: [0.0, 0.0])  # By seat, in all,
    longest: list[float] = field(default_factory=lambda: [0.0, 0.0])  # and for one move.
    fault: Misbehaved | None = None

    def score_of(self, place: int) -> float:
        return 0.5 if self.winner is None else float(self.players[self.winner] == place)


@dataclass
class Match:
    game: AnyBoard
    options: Any
    contestants: Sequence[Contestant]
    rounds: int  # The games of each pair.
    opening: int = 0  # Random first moves, shared by each two games with the sides swapped.
    seed: int = 0
    sprt: tuple[float, float] | None = None
    played: list[Played] = field(default_factory=list)
    verdicts: dict[tuple[int, int], bool] = field(default_factory=dict)

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.contestants)), 2))

    def scores(self, place: int, against: int | None = None) -> list[float]:
        """Two games from one opening are not independent, so they make one score."""
        samples: dict[object, list[float]] = {}
        for each in self.played:
            if place in each.players and against in (None, *each.players):
                key = frozenset(each.players), (each.round + 1) // 2 if self.opening else each.round
                samples.setdefault(key, []).append(each.score_of(place))
        return [sum(scores) / len(scores) for scores in samples.values()]

    def add(self, played: Played) -> None:
        self.played.append(played)
        first, second = sorted(played.players)
        if self.sprt and (first, second) not in self.verdicts:
            verdict = statistics.sprt(self.scores(first, second), *self.sprt)
            if verdict is not None:
                self.verdicts[first, second] = verdict

    async def run(self, jobs: int, finished: Callable[[Played], None]) -> None:
        async def work() -> None:
            for game in to_play:
                await self._referee(game)
                self.add(game)
                finished(game)

        to_play = self._to_play()
        async with asyncio.TaskGroup() as group:
            for _ in range(jobs):
                group.create_task(work())

    def _to_play(self) -> Iterator[Played]:
        done = {(each.round, each.players) for each in self.played}
        for round in range(1, self.rounds + 1):
            if len(self.verdicts) == len(self.pairs):
                return
            for first, second in self.pairs:
                players = (first, second) if round % 2 else (second, first)
                if (round, players) not in done and (first, second) not in self.verdicts:
                    yield Played(round, players)

    async def _referee(self, played: Played) -> None:
        game, moves = self.game, played.moves
        position = first_position(game, self.options)
        opener = Random(f"{self.seed} {(played.round + 1) // 2}")
        async with AsyncExitStack() as stack:
            choosers = [
                await stack.enter_async_context(
                    self.contestants[place].for_one_game(
                        game, Random(f"{self.seed} {played.round} {played.players} {place}")
                    )
                )
                for place in played.players
            ]
            while not (position.outcome or played.fault):
                began = time.perf_counter()
                offered, seat = game.legal_moves(position), position.mover
                offered = [opener.choice(offered)] if len(moves) < self.opening else offered
                try:
                    moves.append(
                        await choosers[seat](position, moves[-1] if moves else None, offered)
                    )
                    position = game.play(position, moves[-1])[0]
                except Misbehaved as fault:
                    played.fault, played.winner, played.reason = fault, 1 - seat, fault.offence
                played.seconds[seat] += (took := time.perf_counter() - began)
                played.longest[seat] = max(played.longest[seat], took)
                await asyncio.sleep(0)  # Or two built-in players would never let Ctrl-C in.
        played.position = position
        if position.outcome and position.outcome.winners:
            played.winner, played.reason = position.outcome.winners[0], "won"
