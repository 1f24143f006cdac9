"""Hints and analysis. Their answers may need the engine, and so come later."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_server.ai.opponent import Analyst, AnyOpponent, Line
from parlour_server.ai.thinker import Done, Thinker, Thought
from parlour_server.games.interface import Contest
from parlour_server.notation.boards import NOTATIONS
from parlour_server.notation.scores import Score, board_named, read_score
from parlour_server.room.change import Change
from parlour_server.room.room import Room
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.outbox import Asker, Outbox
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.joining import read_options
from parlour_server.service.later_answers import LaterAnswers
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
    later: LaterAnswers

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
        view = room.game.view(room.log.state, seat)
        values, sound = opponent.values(view, seat), opponent.sound_moves(view, seat)
        advise = partial(self.thinker.advise, opponent, view, seat)
        self.later.start(
            asker, advise, lambda advice: replies.Hint(advice[0], advice[1], values, sound)
        )

    def analyse(self, asker: Asker, request: ask.Analyse) -> replies.Analysis | None:
        game, analyst = board_named(request.game), self.opponents.get(request.game)
        if not isinstance(analyst, Analyst):
            raise Refusal("not_allowed", "This server has no AI for this game.")
        if (room := self._contest_of(asker)) and not room.allows_hints():
            raise Refusal("not_allowed", "Not during your own game, unless its room allows hints.")
        if room and not room.record.hinted:
            self.rooms.apply(Change(room).record(hinted=True))
        if request.id is None:
            score = read_score(request.text, game, read_options(game, request.options))
        elif (score := self.past.score(self.past.find(asker.player, request.id))).game is not game:
            raise Refusal("bad_options", f"That was a game of {score.game.name}.")
        bare = _without_lines(score, request.moves)
        if bare.winners is not None:
            self.later.stop(asker.peer)
            return bare

        def with_lines(lines: list[Line[Any]]) -> replies.Analysis:
            found = [
                replies.Line(list(each.moves), round(each.chance, 3), each.is_proven, each.plies)
                for each in lines
            ]
            return replace(bare, lines=found)

        def deeper(lines: list[Line[Any]]) -> None:
            self.transaction.run(self.outbox.push, asker.peer, with_lines(lines))

        def work(first: Done) -> Thought | None:
            return self.thinker.analyse(
                analyst, bare.view, bare.mover, first, deeper if request.deepen else None
            )

        self.later.start(asker, work, with_lines)
        return None

    def _contest_of(self, asker: Asker) -> Room | None:
        """The asker's running game, if it is against a person or for a tournament."""
        room = self.rooms.room_of(asker.player.id)
        return (
            room
            if room and room.holds(asker.player.id) and isinstance(room.game, Contest)
            else None
        )


def _without_lines(score: Score, more: list[dict[str, Any]]) -> replies.Analysis:
    game, position, moves = score.game, score.positions[-1], list(score.moves)
    for fields in more:
        if position.outcome:
            raise Refusal("illegal_move", "The game is over. Go back to try another line.")
        moves.append(read(fields, game.move_type, "bad_message", "That is not a move of this game"))
        position = game.play(position, moves[-1])[0]
    write = NOTATIONS[game.name].write_position
    return replies.Analysis(
        view=game.view(position, None),
        lines=[],
        mover=position.mover,
        position=write(position),
        start=write(score.positions[0]),
        moves=moves,
        options=to_builtins(score.options),
        winners=position.outcome and list(position.outcome.winners),
    )
