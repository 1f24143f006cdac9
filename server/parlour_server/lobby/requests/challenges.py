"""Asking one person for a game. A challenge is brief, so it is not stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from msgspec import to_builtins

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.vocabulary import ChallengeEnd
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.core.timers import Wanted
from parlour_server.games import GAMES, game_named
from parlour_server.players.install import Players
from parlour_server.players.name_rules import player_named
from parlour_server.rooms.install import Rooms
from parlour_server.rooms.model.change import Change, without
from parlour_server.rooms.model.options import read_options
from parlour_server.rooms.model.record import Sitter

SECONDS_TO_ANSWER = 60


class Challenge(NamedTuple):
    by: Player
    to: Player
    options: Any
    message: replies.Challenge
    is_ignored: bool  # Then it is never delivered, and to its maker it seems to lapse.


@dataclass
class Challenges:
    core: Core
    rooms: Rooms
    players: Players

    def __post_init__(self) -> None:
        self._rate_limit = self.core.rate_limit(self.core.limits.challenges_a_minute)
        self._open: dict[int, Challenge] = {}
        self._ids = count(1)
        self.timers = self.core.timers(self._lapse)

    @open_to(a_player)
    def challenge(self, caller: Caller, request: ask.Challenge) -> None:
        challenge = self._new(caller.player, request)
        by, to = challenge.by, challenge.to
        for other in self._open.values():
            is_mutual = (other.by, other.to) == (to, by) and not other.is_ignored
            terms = other.message.game, other.options, other.message.clock
            is_same_game = terms == (request.game, challenge.options, request.clock)
            if is_mutual and is_same_game and not self.rooms.membership.is_held(to.id):
                self.core.outbox.answer(caller, other.message)
                self.rooms.live.apply(self._seat(other))
                return self._end_after_accepting(other)
        # Two people have one challenge between them, the latest, and so can get only one game.
        self._end_all("withdrawn", lambda other: {other.by, other.to} == {by, to})
        if sum(other.by == by for other in self._open.values()) >= self.core.limits.open_challenges:
            raise Refusal("rate_limited", "You have too many challenges open. Withdraw one.")
        self._rate_limit.spend(by.id)
        self._set_open(challenge.message.id, self._open | {challenge.message.id: challenge})
        if not challenge.is_ignored:
            self.core.online.tell(to.id, challenge.message)
        return self.core.outbox.answer(caller, challenge.message)

    @open_to(a_player)
    def answer(self, caller: Caller, request: ask.Answer) -> None:
        player, challenge = caller.player, self._open.get(request.id)
        if challenge is None or player not in (challenge.by, challenge.to):
            raise Refusal("no_game", "That challenge has lapsed, or has been withdrawn.")
        if not request.accept:
            self.core.outbox.answer(caller, replies.Done())
            self._end(challenge, "declined" if player == challenge.to else "withdrawn")
        elif player == challenge.by:
            raise Refusal("not_allowed", f"It is for {challenge.to.name} to accept that.")
        else:
            self.core.outbox.answer(
                caller, self.rooms.live.apply_for(self._seat(challenge), player.id)
            )
            self._end_after_accepting(challenge)

    def came_or_went(self, player: Player) -> None:
        """A new connection knows nothing of the old one's challenges."""
        self._end_all("gone", lambda other: player in (other.by, other.to))

    def _new(self, by: Player, request: ask.Challenge) -> Challenge:
        to, game = player_named(self.players.store, request.name), game_named(request.game)
        options = read_options(game, request.options, request.clock)
        if to == by:
            raise Refusal("not_allowed", "That is your own name. Challenge someone else.")
        if to.id not in self.core.online.peers:
            raise Refusal("no_player", f"{to.name} is not here now.")
        self.rooms.membership.check_free(by.id)
        if self._rate_limit.wait(by.id):
            raise Refusal("rate_limited", "That is too many challenges in a minute. Wait a little.")
        message = replies.Challenge(
            next(self._ids), by.name, to.name, game.name, to_builtins(options), request.clock
        )
        return Challenge(
            by, to, options, message, to.id in self.players.ignoring.store.who_ignores(by.id)
        )

    def _seat(self, challenge: Challenge) -> Change:
        by, to, options, message, _ = challenge
        self.rooms.membership.check_free(to.id)
        if self.rooms.membership.is_held(by.id):
            raise Refusal("not_allowed", f"{by.name} has begun another game meanwhile.")
        sitters = [Sitter(player.name, player.id) for player in (by, to)]
        return self.rooms.membership.bring_together(
            GAMES[message.game], options, sitters, clock=message.clock
        )

    def _end_after_accepting(self, challenge: Challenge) -> None:
        self._end(challenge, "accepted")
        self._end_all("withdrawn", lambda other: other.by in (challenge.by, challenge.to))

    def _end_all(self, reason: ChallengeEnd, is_ended: Callable[[Challenge], bool]) -> None:
        for challenge in filter(is_ended, self._open.values()):
            self._end(challenge, reason)

    def _end(self, challenge: Challenge, reason: ChallengeEnd) -> None:
        id = challenge.message.id
        self._set_open(id, without(self._open, id))
        for player in [challenge.by] if challenge.is_ignored else [challenge.by, challenge.to]:
            self.core.online.tell(player.id, replies.ChallengeEnded(id, reason))

    def _set_open(self, changed: int, challenges: dict[int, Challenge]) -> None:
        self.core.transaction.assign(self, _open=challenges)
        self.timers.update_after_commit(str(changed))

    def _lapse(self, id: str) -> Wanted:
        if challenge := self._open.get(int(id)):
            return {"lapse": (SECONDS_TO_ANSWER, partial(self._end, challenge, "lapsed"))}
        return {}
