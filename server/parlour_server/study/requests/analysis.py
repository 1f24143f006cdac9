"""Hints and analysis. Their answers may need the engine, and so come later."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec import to_builtins

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_server.ai.opponent import Analyst, Line
from parlour_server.ai.thinker import Done, Thought
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.games.interface import AnyGame, Contest
from parlour_server.notation.boards import NOTATIONS
from parlour_server.notation.scores import Score, board_named, read_score
from parlour_server.results.requests.finished_games import FinishedGames
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.options import read_options
from parlour_server.rooms.model.room import Room
from parlour_server.study.model import remarks

OPENING = 4  # Moves. Countless other games pass through a position this early.


@dataclass
class Analysis:
    core: Core
    rooms: LiveRooms
    finished: FinishedGames

    @open_to(a_player)
    def hint(self, caller: Caller, request: ask.Hint) -> None:
        room = self.rooms.own_room(caller.player.id, request.room)
        seat, opponent = room.seat_of(caller.player.id), self.core.opponents.get(room.game.name)
        if opponent is None:
            raise Refusal("not_allowed", "This server has no AI for this game, and so no hints.")
        if not room.allows_hints():
            raise Refusal(
                "not_allowed", "Between people, hints are off unless the room allows them."
            )
        if seat is None or seat not in room.to_act():
            raise Refusal("not_your_turn", "A hint is for when it is your turn.")
        self._check_open(caller, room.game, [room.log.state])
        if not room.record.hinted:
            self.rooms.apply(Change(room).record(hinted=True))
        view = room.game.view(room.log.state, seat)
        values, sound = opponent.values(view, seat), opponent.sound_moves(view, seat)
        advise = partial(self.core.thinker.advise, opponent, view, seat)

        def conclude(advice: tuple[Any, str]) -> replies.Hint:
            hint = replies.Hint(*advice, values, sound, shows=opponent.shows(view, seat, advice[0]))
            return remarks.with_fault(hint, request.move)

        self.core.later.start(caller, advise, conclude)

    @open_to(a_player)
    def analyse(self, caller: Caller, request: ask.Analyse) -> replies.Analysis | None:
        game, analyst = board_named(request.game), self.core.opponents.get(request.game)
        if not isinstance(analyst, Analyst):
            raise Refusal("not_allowed", "This server has no AI for this game.")
        if (room := self._contest_of(caller)) and not room.allows_hints():
            raise Refusal("not_allowed", "Not during your own game, unless its room allows hints.")
        if room and not room.record.hinted:
            self.rooms.apply(Change(room).record(hinted=True))
        if request.id is None:
            score = read_score(request.text, game, read_options(game, request.options))
        elif (
            score := self.finished.score(self.finished.find(caller.player, request.id))
        ).game is not game:
            raise Refusal("bad_options", f"That was a game of {score.game.name}.")
        bare, positions = _without_lines(score, request.moves)
        self._check_open(caller, game, positions)
        if bare.winners is not None:
            self.core.later.stop(caller.peer)
            return bare

        with_lines = partial(remarks.with_lines, bare, sides=game.about.sides)

        def deeper(lines: list[Line[Any]]) -> None:
            self.core.transaction.run(self.core.outbox.push, caller.peer, with_lines(lines))

        def work(first: Done) -> Thought | None:
            return self.core.thinker.analyse(
                analyst, bare.view, bare.mover, first, deeper if request.deepen else None
            )

        self.core.later.start(caller, work, with_lines)
        return None

    def _check_open(self, caller: Caller, game: AnyGame, line: list[Any]) -> None:
        """Not where one of the caller's slow games stands, nor in what follows from there."""
        for room in self.rooms.slow_games_of(caller.player.id):
            plies = room.log.count - room.record.first_of_game - room.record.undone
            if room.game is game and plies and not room.allows_hints():
                closed = [
                    _placed(room.game, each) for each in line[0 if plies >= OPENING else -1 :]
                ]
                if _placed(room.game, room.log.state) in closed:
                    raise Refusal("not_allowed", f"That position is in your slow game {room.code}.")

    def _contest_of(self, caller: Caller) -> Room | None:
        """The caller's running game, if it is against a person or for a tournament."""
        room = self.rooms.room_of(caller.player.id)
        return (
            room
            if room and room.holds(caller.player.id) and isinstance(room.game, Contest)
            else None
        )


def _placed(game: AnyGame, position: Any) -> object:
    """Whatever move it was reached by, and whatever its tie-break."""
    view = to_builtins(game.view(position, None))
    return {name: value for name, value in view.items() if name not in ("last", "tiebreak")}


def _without_lines(score: Score, more: list[dict[str, Any]]) -> tuple[replies.Analysis, list[Any]]:
    """With all its positions."""
    game, position, moves = score.game, score.positions[-1], list(score.moves)
    positions = list(score.positions)
    for fields in more:
        if position.outcome:
            raise Refusal("illegal_move", "The game is over. Go back to try another line.")
        moves.append(read(fields, game.move_type, "bad_message", "That is not a move of this game"))
        positions.append(position := game.play(position, moves[-1])[0])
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
    ), positions
