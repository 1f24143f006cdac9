"""Puzzles at each player's own level, and one a day for everyone."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from itertools import count

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_server.ai.teaching import Attempt, PuzzleSetter
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Peer
from parlour_server.games import game_named
from parlour_server.study.model import remarks
from parlour_server.study.store.learning import LearningStore, Mark
from parlour_server.study.store.practice import PracticeStore

# The puzzles are in order of difficulty. A run of solves goes further with each, up to this.
LONGEST_STEP = 16
STEP_BACK = 10


def streak(store: LearningStore, player: int, today: date) -> int:
    """The days in a row. Today's, while it is unsolved, does not break it."""
    solved = {mark.key for mark in store.latest(player, "daily")}
    last = today - timedelta(str(today) not in solved)
    return next(days for days in count() if str(last - timedelta(days)) not in solved)


@dataclass
class Puzzles:
    core: Core
    store: PracticeStore
    learning: LearningStore
    _missed: dict[Peer, int] = field(default_factory=dict)  # The last that each tried in vain.

    @open_to(a_player)
    def puzzle(self, caller: Caller, request: ask.Puzzle) -> None:
        game, setter = game_named(request.game), self.core.opponents.get(request.game)
        if not isinstance(setter, PuzzleSetter):
            raise Refusal("not_allowed", "That game has no puzzles.")
        player, puzzles, today = (
            caller.player.id,
            setter.puzzles(),
            date.fromtimestamp(self.core.clock.date()),
        )
        # A day's puzzle is numbered by its date, so that one begun before midnight can be finished.
        days = {day.toordinal(): day for day in (today, today - timedelta(1))}
        id = (
            today.toordinal()
            if request.daily
            else request.id or self._next(player, game.name, puzzles)
        )
        if id > len(puzzles) and id not in days:
            raise Refusal("no_game", f"The puzzles are numbered 1 to {len(puzzles)}.")
        text = setter.daily()[id % len(setter.daily())] if id in days else puzzles[id - 1]
        moves = [
            read(m, game.move_type, "bad_message", "That is not a move") for m in request.moves
        ]

        def conclude(attempt: Attempt) -> replies.Puzzle:
            if id not in days:
                self._note(caller, game.name, id, text, attempt)
            elif attempt.status == "solved":
                self.learning.add(player, "daily", str(days[id]), self.core.clock.date())
            solved = len(self.store.solved(player).intersection(puzzles))
            next = self._next(player, game.name, puzzles, but=id)
            puzzle = replies.Puzzle(id, *attempt, solved, len(puzzles), next)
            if id in days:
                own, solvers = (
                    streak(self.learning, player, today),
                    self.learning.solvers(str(days[id])),
                )
                puzzle = replace(puzzle, daily=str(days[id]), solvers=solvers, streak=own)
            return remarks.with_task(puzzle, game.about.sides[puzzle.mover])

        work = partial(self.core.thinker.work_out, partial(setter.attempt, text, moves))
        self.core.later.start(caller, work, conclude)

    def forget(self, peer: Peer) -> None:
        self._missed.pop(peer, None)

    def _note(self, caller: Caller, game: str, id: int, text: str, attempt: Attempt) -> None:
        player, now = caller.player.id, self.core.clock.date()
        is_first_try = self._missed.get(caller.peer) != id and text not in self.store.solved(player)
        run = level.times if (level := self.learning.get(player, "level", game)) else 0
        if attempt.status == "wrong" and is_first_try:
            self._missed[caller.peer] = id
            self.learning.set(player, "level", Mark(game, max(1, id - STEP_BACK), 0, now))
        elif attempt.status == "solved":
            self.store.mark_solved(player, text)
            self.learning.add(player, "puzzle", text, now)
            if is_first_try:
                step = min(2**run, LONGEST_STEP)
                self.learning.set(player, "level", Mark(game, id + step, run + 1, now))

    def _next(self, player: int, game: str, puzzles: list[str], but: int = 0) -> int:
        """The nearest unsolved one, from their level upwards."""
        solved, level = self.store.solved(player), self.learning.get(player, "level", game)
        at = min(int(level.value) if level else 1, len(puzzles))
        ids = [id for id in (*range(at, len(puzzles) + 1), *range(at - 1, 0, -1)) if id != but]
        later = [
            id for id in ids if id > but >= at
        ]  # So that skipping goes on, and not to and fro.
        unsolved: list[int] = [id for id in later + ids if puzzles[id - 1] not in solved]
        return (unsolved or ids)[0]
