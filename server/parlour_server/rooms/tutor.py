"""Hints and reviews. Their answers may need the engine, and so come later than the request."""

from collections.abc import Callable
from typing import Any

from parlour_protocol import replies
from parlour_protocol.refusal import Refusal
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Analyst, Judgement
from parlour_server.ai.thinker import Thinker, Thought
from parlour_server.games import GAMES
from parlour_server.rooms.hall import Hall
from parlour_server.rooms.past import library, review
from parlour_server.rooms.past.replay import moments
from parlour_server.rooms.post import Asker, Link
from parlour_server.rooms.room import Room
from parlour_server.store.players import Player


class Tutor:
    def __init__(self, hall: Hall, thinker: Thinker) -> None:
        self._hall = hall
        self._thinker = thinker
        self._working: dict[Link, tuple[Asker, Thought]] = {}

    def hint(self, asker: Asker, room: Room, player: Player) -> None:
        seat = room.seat_of(player.id)
        if not room.allows_hints():
            raise Refusal(
                "not_allowed", "Between people, hints are off unless the room allows them."
            )
        if seat is None or seat not in room.to_act():
            raise Refusal("not_your_turn", "A hint is for when it is your turn.")
        if not room.record.hinted:
            room.record.hinted = True
            self._hall.keep(room)
        view = room.game.view(room.book.state, seat)
        self._start(
            asker,
            lambda done: self._thinker.advise(OPPONENTS[room.game.name], view, seat, done),
            lambda advice: replies.Hint(*advice),
        )

    def review(self, asker: Asker, player: Player, id: int) -> None:
        result = library.find_result(self._hall, player, id)
        game, analyst = GAMES[result.game], OPPONENTS[result.game]
        if not isinstance(analyst, Analyst):
            raise Refusal("not_allowed", "Only a game on one of the boards can be reviewed.")
        played = list(
            moments(self._hall.archive.store, result, result.first_step, result.last_step)
        )
        if not played:
            raise Refusal("not_allowed", "That game's moves can no longer be read.")
        positions = review.positions(game, played)

        def progress(done: int) -> None:
            self._hall.post.push(asker.link, replies.Progress(done, len(positions)))

        def conclude(judged: list[Judgement[Any]]) -> replies.Reply:
            return review.review(game, played, judged)

        self._start(
            asker,
            lambda done: self._thinker.judge_all(analyst, positions, progress, done),
            conclude,
        )

    def stop(self, link: Link) -> None:
        if working := self._working.pop(link, None):
            asker, thought = working
            thought.cancel()
            self._hall.post.answer(
                asker, replies.Error("cancelled", "A newer request took its place.")
            )

    def _start(
        self,
        asker: Asker,
        work: Callable[[Callable[[Any], None]], Thought | None],
        conclude: Callable[[Any], replies.Reply],
    ) -> None:
        """Each connection has one piece of work at a time, so that none can fill the queue."""

        def answer(found: Any) -> None:
            if found is None:
                raise Refusal("server_error", "The engine failed. Tell the server's host.")
            self._hall.post.answer(asker, conclude(found))

        def done(found: Any) -> None:
            if self._working.pop(asker.link, None):
                self._hall.attempt(lambda: answer(found), asker)
            else:
                answer(found)  # At once, and so still inside the request.

        self.stop(asker.link)
        if thought := work(done):
            self._working[asker.link] = asker, thought
