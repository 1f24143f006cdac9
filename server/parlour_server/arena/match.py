"""Refereeing games, side by side, until enough have been played."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from msgspec.structs import asdict

from parlour_protocol import contest
from parlour_server.arena.contestants import Broken, Contestant, Spoilt
from parlour_server.arena.pair import Pair, Played
from parlour_server.arena.statistics import Sprt
from parlour_server.arena.transcripts import transcribe
from parlour_server.notation.scores import AnyBoard, first_position
from parlour_system.program import Exchange, Misbehaved

TRIES_OF_A_GAME = 5


class CannotGoOn(Exception):
    """The text says why."""


@dataclass
class Match:
    game: AnyBoard
    options: Any
    contestants: Sequence[Contestant]
    rounds: int  # The games of each pair.
    opening: int = 0  # Random first moves, shared by each two games with the sides swapped.
    seed: int = 0
    sprt: tuple[float, float] | None = None
    keeps_transcripts: bool = False
    after_move: Callable[[Played, list[Exchange]], None] | None = None

    def __post_init__(self) -> None:
        self.played: list[Played] = []  # Those that count.
        self.spoilt = 0
        self.pairs = {
            frozenset(two): Pair(*two, bool(self.opening), self.sprt and Sprt(*self.sprt))
            for two in combinations(range(len(self.contestants)), 2)
        }

    def add(self, played: Played) -> list[Played]:
        """Returns the games that count from now on."""
        broken = sum(isinstance(self.contestants[place], Broken) for place in played.players)
        counted = self.pairs[frozenset(played.players)].add(played, is_walkover=broken == 1)
        self.played += counted
        return counted

    def stronger(self, pair: Pair) -> int | None:
        low, high = self.sprt or (0, 0)
        verdict = pair.verdict()
        # A test between two differences on one side of zero can show only that side.
        if verdict == "high" and (high > 0 or not self.sprt):
            return pair.first
        return pair.second if verdict == "low" and (low < 0 or not self.sprt) else None

    async def run(self, jobs: int, finished: Callable[[Played], None]) -> None:
        """`finished` is to `add` each game."""

        async def work() -> None:
            for round, players in to_play:
                finished(await self._play(round, players))

        to_play = self._to_play()
        async with asyncio.TaskGroup() as group:
            for _ in range(jobs):
                group.create_task(work())

    def _to_play(self) -> Iterator[tuple[int, tuple[int, int]]]:
        for round in range(1, self.rounds + 1):
            if all(pair.is_settled for pair in self.pairs.values()):
                return
            for pair in self.pairs.values():
                if not (round in pair.played or pair.is_settled):
                    yield round, pair.sides(round)

    async def _play(self, round: int, players: tuple[int, int]) -> Played:
        for attempt in range(TRIES_OF_A_GAME):
            try:
                return await self._referee(Played(round, players))
            except Spoilt as spoilt:
                self.spoilt, cause = self.spoilt + 1, str(spoilt)
                await asyncio.sleep(attempt / 2)  # Other games may free what it lacked.
        raise CannotGoOn(f"{cause} That is no bot's fault, so no game is scored for it.")

    async def _referee(self, played: Played) -> Played:
        game, moves = self.game, played.moves
        played.position = first_position(game, self.options)
        opener = Random(f"{self.seed} {(played.round + 1) // 2}")
        random = Random(f"{self.seed} {played.round} {played.players}")
        said: list[list[Exchange]] = [[], []]
        asked: list[tuple[list[Any], float]] = []
        async with AsyncExitStack() as stack:
            choosers = [
                await stack.enter_async_context(
                    self.contestants[place].for_one_game(game, Random(random.random()), own)
                )
                for place, own in zip(played.players, said, strict=True)
            ]
            while not (played.position.outcome or played.fault):
                began = time.perf_counter()
                legal, seat = game.legal_moves(played.position), played.position.mover
                # Shuffled, as the contest's referee does.
                offered = random.sample(legal, len(legal))
                offered = [opener.choice(legal)] if len(moves) < self.opening else offered
                try:
                    last = moves[-1] if moves else None
                    moves.append(await choosers[seat](played.position, last, offered))
                    played.position = game.play(played.position, moves[-1])[0]
                except Misbehaved as fault:
                    if fault.move in [asdict(move) for move in legal]:
                        raise self._opening_ignored(played.players[seat], fault.move) from None
                    played.fault, played.winner, played.reason = fault, 1 - seat, fault.offence
                    played.fatal_input = "".join(exchange.sent for exchange in said[seat])
                played.seconds[seat] += (took := time.perf_counter() - began)
                played.longest[seat] = max(played.longest[seat], took)
                asked.append((offered, took))
                if self.after_move and not played.fault:
                    self.after_move(played, said[seat])
                await asyncio.sleep(0)  # Or two built-in players would never let Ctrl-C in.
        if (outcome := played.position.outcome) and outcome.winners:
            played.winner, played.reason = outcome.winners[0], "won"
        if self.keeps_transcripts:
            played.transcript = transcribe(game, asked, said, played.fault).packed()
        return played

    def _opening_ignored(self, place: int, move: Any) -> CannotGoOn:
        return CannotGoOn(
            f"{self.contestants[place].name} played {contest.to_grid(move)}, which is legal, but "
            "is not the one move that --opening offered it. It seems to keep its own board, and "
            "the contest's protocol has no other way to give it an opening. Leave out --opening, "
            "or have it choose from the list."
        )
