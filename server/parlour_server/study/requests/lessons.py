"""Lessons, and offering one to a newcomer."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import convert

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.clock import Clock
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import game_named
from parlour_server.study.model.lessons import Step, attempt
from parlour_server.study.store.learning import LearningStore

# The others' rules are known to all, so their lessons are only in Study.
OFFERED = "ultimate", "craps", "blackjack"


@cache
def lessons() -> dict[str, list[Step]]:
    text = (Path(__file__).parents[1] / "lessons.toml").read_text("utf-8")
    return convert(tomllib.loads(text), dict[str, list[Step]])


@dataclass
class Lessons:
    store: LearningStore
    clock: Clock

    @open_to(a_player)
    def lesson(self, caller: Caller, request: ask.Lesson) -> replies.Lesson:
        if not (steps := lessons().get((game := game_named(request.game)).name)):
            raise Refusal("not_allowed", "That game has no lesson.")
        if request.step >= len(steps):
            raise Refusal("no_game", f"That lesson's steps are numbered 0 to {len(steps) - 1}.")
        self.store.add(caller.player.id, "lesson", game.name, self.clock.date())
        return attempt(game, steps, request.step, request.move)

    def offer(self, state: replies.State, player: int) -> dict[str, Any]:
        """Once for each game, and not while a clock could run."""
        is_due = state.game in OFFERED and state.you is not None and (state.days or not state.clock)
        if not is_due or self.store.get(player, "lesson", state.game):
            return {}
        self.store.add(player, "lesson", state.game, self.clock.date())
        return {"lesson": True}
