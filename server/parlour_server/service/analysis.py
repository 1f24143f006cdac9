"""Hints and reviews. Their answers may need the engine, and so come later than the request."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.ai.opponent import Analyst, AnyOpponent
from parlour_server.ai.thinker import Done, Thinker, Thought
from parlour_server.games import GAMES
from parlour_server.results import review
from parlour_server.room.change import Change
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.past import Past
from parlour_server.service.play import own_room


@dataclass
class Analysis:
    rooms: LiveRooms
    past: Past
    thinker: Thinker
    opponents: Mapping[str, AnyOpponent]
    transaction: Transaction
    outbox: Outbox
    _working: dict[Peer, tuple[Asker, Thought]] = field(default_factory=dict)

    def hint(self, asker: Asker, request: ask.Hint) -> None:
        room = own_room(self.rooms, asker.player.id, request.room)
        seat, opponent = room.seat_of(asker.player.id), self.opponents.get(room.game.name)
        if opponent is None:
            raise Refusal("not_allowed", "This server has no AI for this game, and so no hints.")
        if not room.allows_hints():
            raise Refusal(
                "not_allowed", "Between people, hints are off unless the room allows them."
            )
        if seat is None or seat not in room.to_act():
            raise Refusal("not_your_turn", "A hint is for when it is your turn.")
        if not room.record.hinted:
            self.rooms.apply(Change(room).record(hinted=True))
        advise = partial(self.thinker.advise, opponent, room.game.view(room.log.state, seat), seat)
        self._start(asker, advise, lambda advice: replies.Hint(*advice))

    def review(self, asker: Asker, request: ask.Review) -> None:
        result = self.past.find(asker.player, request.id)
        game, analyst = GAMES[result.game], self.opponents.get(result.game)
        if not isinstance(analyst, Analyst):
            raise Refusal("not_allowed", "Only a game on one of the boards can be reviewed.")
        if not (played := self.past.whole_game(result)):
            raise Refusal("not_allowed", "That game's moves can no longer be read.")
        positions = review.positions(game, played)

        def progress(done: int) -> None:
            self.transaction.run(
                self.outbox.push, asker.peer, replies.Progress(done, len(positions))
            )

        judge = partial(self.thinker.judge_all, analyst, positions, progress)
        self._start(asker, judge, partial(review.review, game, played))

    def stop(self, peer: Peer) -> None:
        if working := self._working.pop(peer, None):
            working[1].cancel()
            error = replies.Error("cancelled", "A newer request took its place.")
            self.outbox.answer(working[0], error)

    def _start(
        self,
        asker: Asker,
        work: Callable[[Done], Thought | None],
        conclude: Callable[[Any], replies.Reply],
    ) -> None:
        """Each connection has one piece of work at a time, so that none can fill the queue."""

        def answer(found: Any) -> None:
            if found is None:
                raise Refusal("server_error", "The engine failed. Tell the server's host.")
            self.outbox.answer(asker, conclude(found))

        def done(found: Any) -> None:
            if thought:
                del self._working[asker.peer]
                self.transaction.run(answer, found, asker=asker)
            else:
                answer(found)  # At once, and so still inside the request.

        thought: Thought | None = None
        thought = work(done)
        self.stop(asker.peer)  # Only now, since a fault above would take back its answer.
        if thought:
            self._working[asker.peer] = asker, thought
