"""Who may talk, and who hears it: being muted, and ignoring someone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.limits import Limits
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker
from parlour_server.service.names import player_named
from parlour_server.store.players import PlayerStore
from parlour_server.store.restrictions import RestrictionStore
from parlour_server.store.talk import TalkStore

LINES_KEPT = 20
MUTED = "The host has muted you. You can still play."

Line = TypeVar("Line", replies.Chat, replies.Said)


@dataclass
class Talk:
    store: TalkStore
    restrictions: RestrictionStore
    players: PlayerStore
    online: Online
    limits: Limits

    def ignore(self, asker: Asker, request: ask.Ignore) -> replies.Ignoring:
        player, other = asker.player, player_named(self.players, request.name)
        if other.id == player.id:
            raise Refusal("not_allowed", "That is your own name.")
        self.store.set_ignoring(player.id, other.id, request.on)
        if len(names := self.store.ignored_by(player.id)) > self.limits.ignored:
            raise Refusal("not_allowed", f"You can ignore at most {self.limits.ignored} people.")
        return replies.Ignoring(names)

    def check_may_talk(self, asker: Asker) -> None:
        browser, held = None if asker.peer.is_host else asker.peer.browser, self.restrictions
        if held.is_muted(asker.player.id) or held.holds_browser("mutes", browser):
            raise Refusal("muted", MUTED)

    def spread(self, speaker: int, hearers: Iterable[int], line: replies.Reply) -> None:
        for player in set(hearers) - self.store.who_ignores(speaker) - {speaker}:
            self.online.tell(player, line)

    def heard_by(self, player: int, lines: Sequence[Line]) -> list[Line]:
        ignored = self.store.ignored_by(player) if lines else []
        return [line for line in lines if line.name not in ignored]

    def lobby_lines(self, player: int) -> list[replies.Said]:
        return self.heard_by(player, [replies.Said(*row) for row in self.store.lines()])

    def ignored_by(self, player: int) -> list[str]:
        return self.store.ignored_by(player)
