"""Asking one person for a game. Only a challenge to a slow game is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from msgspec import convert, to_builtins

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.vocabulary import ChallengeEnd
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.core.timers import Wanted
from parlour_server.games import GAMES, game_named
from parlour_server.lobby.store.challenges import ChallengeStore, Stored
from parlour_server.players.install import Players
from parlour_server.players.name_rules import player_named
from parlour_server.rooms.install import Rooms
from parlour_server.rooms.model.change import Change, without
from parlour_server.rooms.model.options import read_options, read_pace
from parlour_server.rooms.model.record import Sitter

SECONDS_TO_ANSWER = 60
SECONDS_TO_ANSWER_SLOWLY = 30 * 24 * 60 * 60


class Challenge(NamedTuple):
    by: Player
    to: Player
    options: Any
    message: replies.Challenge
    is_ignored: bool  # Then it is never delivered, and to its maker it seems to lapse.
    date: float


@dataclass
class Challenges:
    core: Core
    rooms: Rooms
    players: Players
    store: ChallengeStore

    def __post_init__(self) -> None:
        self._rate_limit = self.core.rate_limit(self.core.limits.challenges_a_minute)
        self._open: dict[int, Challenge] = {}
        self.timers = self.core.timers(self._lapse)
        self.read_stored()
        self._ids = count(max(self._open, default=0) + 1)

    def read_stored(self) -> None:
        """At a start, and when names have changed."""
        challenges = dict(self._open)
        for id, stored in self.store.all().items():
            by, to = map(self.players.store.named, (stored.by, stored.to))
            message = replies.Challenge(
                id, by.name, to.name, stored.game, stored.options, None, stored.days
            )
            options = convert(stored.options, GAMES[stored.game].options_type)
            challenges[id] = Challenge(by, to, options, message, stored.is_ignored, stored.date)
            self.timers.update_after_commit(str(id))
        self.core.transaction.assign(self, _open=challenges)

    @open_to(a_player)
    def challenge(self, caller: Caller, request: ask.Challenge) -> None:
        challenge = self._new(caller.player, request)
        by, to = challenge.by, challenge.to
        for other in () if request.days else self._open.values():
            is_mutual = (other.by, other.to) == (to, by) and not other.is_ignored
            offered = other.message.game, other.options, other.message.clock, other.message.days
            is_same_game = offered == (request.game, challenge.options, request.clock, None)
            if is_mutual and is_same_game and not self.rooms.membership.is_held(to.id):
                self.core.outbox.answer(caller, other.message)
                self.rooms.live.apply(self._seat(other))
                return self._end_after_accepting(other)
        # Two people have one challenge between them, the latest, and so can get only one game.
        is_slow = bool(request.days)
        alike = [each for each in self._open.values() if bool(each.message.days) == is_slow]
        earlier = [each for each in alike if {each.by, each.to} == {by, to}]
        self._end_all("withdrawn", earlier.__contains__)
        made = sum(each.by == by and each.to != to for each in alike)
        if request.days:
            self.rooms.membership.check_slow_limit(by, made)
            terms = request.game, challenge.message.options, request.days
            stored = Stored(by.id, to.id, *terms, challenge.is_ignored, challenge.date)
            self.store.add(challenge.message.id, stored)
        elif made >= self.core.limits.open_challenges:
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
        for each in list(self._open.values()):
            if player in (each.by, each.to) and not each.message.days:
                self._end(each, "gone")
            elif player == each.by or (player == each.to and not each.is_ignored):
                self.core.online.tell(player.id, each.message)

    def end_all_of(self, player: Player) -> None:
        self._end_all("gone", lambda other: player in (other.by, other.to))

    def _new(self, by: Player, request: ask.Challenge) -> Challenge:
        to, game = player_named(self.players.store, request.name), game_named(request.game)
        options = read_options(game, request.options, request.clock)
        if to == by:
            raise Refusal("not_allowed", "That is your own name. Challenge someone else.")
        read_pace(game, request.clock, request.days)
        if not request.days:
            if to.id not in self.core.online.peers:
                slow = " A slow game can wait for them." * game.two_sided
                raise Refusal("no_player", f"{to.name} is not here now.{slow}")
            self.rooms.membership.check_free(by.id)
        if self._rate_limit.wait(by.id):
            raise Refusal("rate_limited", "That is too many challenges in a minute. Wait a little.")
        message = replies.Challenge(
            next(self._ids),
            by.name,
            to.name,
            game.name,
            to_builtins(options),
            request.clock,
            request.days,
        )
        is_ignored = to.id in self.players.ignoring.store.who_ignores(by.id)
        return Challenge(by, to, options, message, is_ignored, self.core.clock.date())

    def _seat(self, challenge: Challenge) -> Change:
        (by, to, options, message, *_), membership = challenge, self.rooms.membership
        membership.check_free(to.id)
        game, sitters = GAMES[message.game], [Sitter(each.name, each.id) for each in (by, to)]
        if message.days:
            membership.check_slow_limit(by)
            membership.check_slow_limit(to)
        elif membership.is_held(by.id):
            raise Refusal("not_allowed", f"{by.name} has begun another game meanwhile.")
        pace = read_pace(game, message.clock, message.days)
        return membership.bring_together(
            game, options, sitters, by.id if message.days else None, **pace
        )

    def _end_after_accepting(self, challenge: Challenge) -> None:
        self._end(challenge, "accepted")
        if challenge.message.days:  # Its maker stays where they are, so nothing else shows it.
            text = f"{challenge.to.name} has accepted, so it is your turn in a slow game."
            self.core.online.tell(challenge.by.id, replies.Notice(text))
        seated = () if challenge.message.days else (challenge.by, challenge.to)
        self._end_all("withdrawn", lambda other: other.by in seated and not other.message.days)

    def _end_all(self, reason: ChallengeEnd, is_ended: Callable[[Challenge], bool]) -> None:
        for challenge in filter(is_ended, self._open.values()):
            self._end(challenge, reason)

    def _end(self, challenge: Challenge, reason: ChallengeEnd) -> None:
        id = challenge.message.id
        self._set_open(id, without(self._open, id))
        if challenge.message.days:
            self.store.remove(id)
        for player in [challenge.by] if challenge.is_ignored else [challenge.by, challenge.to]:
            self.core.online.tell(player.id, replies.ChallengeEnded(id, reason))

    def _set_open(self, changed: int, challenges: dict[int, Challenge]) -> None:
        self.core.transaction.assign(self, _open=challenges)
        self.timers.update_after_commit(str(changed))

    def _lapse(self, id: str) -> Wanted:
        if challenge := self._open.get(int(id)):
            left = challenge.date + SECONDS_TO_ANSWER_SLOWLY - self.core.clock.date()
            seconds = max(0, left) if challenge.message.days else SECONDS_TO_ANSWER
            return {"lapse": (seconds, partial(self._end, challenge, "lapsed"))}
        return {}
