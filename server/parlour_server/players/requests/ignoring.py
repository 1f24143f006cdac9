"""Ignoring someone, and so who hears a line of chat."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.players.name_rules import player_named
from parlour_server.players.store.ignores import IgnoreStore
from parlour_server.players.store.players import PlayerStore

LINES_KEPT = 20

Line = TypeVar("Line", replies.Chat, replies.Said)


@dataclass
class Ignoring:
    core: Core
    store: IgnoreStore
    players: PlayerStore

    @open_to(a_player)
    def ignore(self, caller: Caller, request: ask.Ignore) -> replies.Ignoring:
        player, other = caller.player, player_named(self.players, request.name)
        if other.id == player.id:
            raise Refusal("not_allowed", "That is your own name.")
        self.store.set_ignoring(player.id, other.id, request.on)
        if len(names := self.store.ignored_by(player.id)) > self.core.limits.ignored:
            raise Refusal(
                "not_allowed", f"You can ignore at most {self.core.limits.ignored} people."
            )
        return replies.Ignoring(names)

    def spread(self, speaker: int, hearers: Iterable[int], line: replies.Reply) -> None:
        for player in set(hearers) - self.store.who_ignores(speaker) - {speaker}:
            self.core.online.tell(player, line)

    def heard_by(self, player: int, lines: Sequence[Line]) -> list[Line]:
        ignored = self.store.ignored_by(player) if lines else []
        return [line for line in lines if line.name not in ignored]
