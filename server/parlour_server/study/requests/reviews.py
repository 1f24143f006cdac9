"""Reviewing a finished game, and trying its mistakes again."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec import msgpack, to_builtins

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_server.ai.opponent import Analyst, Judgement
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import GAMES
from parlour_server.games.chance import Scripted
from parlour_server.games.interface import AnyGame
from parlour_server.results.requests.finished_games import FinishedGames
from parlour_server.rooms.model.step_log import Moment
from parlour_server.study.model import review
from parlour_server.study.store.learning import LearningStore
from parlour_server.study.store.reviews import ReviewStore


@dataclass
class Reviews:
    core: Core
    store: ReviewStore
    learning: LearningStore
    finished: FinishedGames

    @open_to(a_player)
    def review(self, caller: Caller, request: ask.Review) -> replies.Review | None:
        game, analyst, played = self._game(caller, request.id)
        if kept := self.store.get(request.id):
            return self._noted(caller, request.id, kept)
        positions = review.positions(game, played)

        def progress(done: int) -> None:
            self.core.transaction.run(
                self.core.outbox.push, caller.peer, replies.Progress(done, len(positions))
            )

        def keep(judged: list[Judgement[Any]]) -> replies.Review:
            made = msgpack.encode(review.review(game, played, judged, analyst))
            return self._noted(caller, request.id, self.store.keep_first(request.id, made))

        self.core.later.start(
            caller, partial(self.core.thinker.judge_all, analyst, positions, progress), keep
        )
        return None

    @open_to(a_player)
    def retry(self, caller: Caller, request: ask.Retry) -> replies.Retried | None:
        game, analyst, played = self._game(caller, id := request.id)
        kept = (
            msgpack.decode(stored, type=replies.Review) if (stored := self.store.get(id)) else None
        )
        if kept is None or request.at >= len(kept.moves):
            raise Refusal("not_allowed", "Only a move of a game's review can be tried again.")
        if request.move is None:
            return replies.Retried(
                True, kept.moves[request.at].better, "That is the review's move."
            )
        typed = read(request.move, game.move_type, "bad_message", "That is not a move of this game")
        seat, move = kept.moves[request.at].seat, to_builtins(typed)
        after = game.apply(played[request.at].state, seat, typed, Scripted(()))[0]
        if known := review.known_retry(kept, request.at, move):
            return known
        key, verdict = f"{request.at} {move}", partial(review.retried, kept, request.at, move)
        if outcome := game.outcome(after):
            return verdict(float(seat in outcome.winners) if outcome.winners else 0.5)
        if chance := self.store.get(id, key):
            return verdict(msgpack.decode(chance))

        def keep(judged: list[Judgement[Any]]) -> replies.Retried:
            found = msgpack.encode(1 - judged[0].chance)
            return verdict(msgpack.decode(self.store.keep_first(id, found, key)))

        reply = [(game.view(after, None), 1 - seat)]
        self.core.later.start(
            caller, partial(self.core.thinker.judge_all, analyst, reply, lambda _: None), keep
        )
        return None

    def _noted(self, caller: Caller, id: int, stored: bytes) -> replies.Review:
        """The player's accuracy goes into their progress, if the game was theirs."""
        kept, result = (
            msgpack.decode(stored, type=replies.Review),
            self.finished.find(caller.player, id),
        )
        seat = result.seat_of(caller.player.id)
        if seat is not None and (accuracy := kept.accuracy[seat]) is not None:
            self.learning.add(caller.player.id, "review", str(id), result.ended, accuracy)
        return kept

    def _game(self, caller: Caller, id: int) -> tuple[AnyGame, Analyst[Any, Any], list[Moment]]:
        result = self.finished.find(caller.player, id)
        if not isinstance(analyst := self.core.opponents.get(result.game), Analyst):
            raise Refusal("not_allowed", "Only a game on one of the boards can be reviewed.")
        if not (played := self.finished.whole_game(result)):
            raise Refusal("not_allowed", "That game's moves can no longer be read.")
        return GAMES[result.game], analyst, played
