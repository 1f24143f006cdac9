"""One room: who is in it, and the steps of its game. Who may sit where is in `seating`."""

from collections.abc import Container
from typing import Any

from parlour_protocol.codec import read
from parlour_protocol.events import Deed, Did, Event, Started
from parlour_protocol.refusal import Refusal
from parlour_server.games.chance import Chance
from parlour_server.games.interface import AnyGame, Contest, Outcome, Purse, Reason, Table
from parlour_server.rooms.record import Departed, Record, Result, Sitter, Sitting
from parlour_server.rooms.scorebook import Act, Scorebook

DEPARTED_REMEMBERED = 30
STEPS_UNATTENDED = 500


class Room:
    def __init__(
        self, id: int, record: Record, game: AnyGame, online: Container[int], chance: Chance
    ) -> None:
        self.id = id
        self.code = record.code
        self.record = record
        self.game = game
        self.online = online
        self.chance = chance
        self.book = Scorebook(game, record.checkpoint, record.first_step)
        self.overdue: set[int] = set()  # Away for so long that the win may be claimed.
        self.attended_at = self.book.count  # The step at which a person last came in or moved.

        # What has changed since the room was last published.
        self.events: list[Event] = []
        self.results: list[Result] = []
        self.steps_saved = self.book.count
        self.altered = False  # Whether more has changed than one move.

    @property
    def status(self) -> str:
        if self.book.state is None:
            return "waiting"
        return "over" if self.record.outcome else "playing"

    @property
    def running(self) -> bool:
        return self.book.state is not None and self.record.outcome is None

    def has_changed(self) -> bool:
        return self.altered or self.steps_saved != self.book.count

    def to_act(self) -> list[int]:
        state = self.book.state
        return [] if state is None or self.record.outcome else self.game.to_act(state)

    def sitter(self, seat: int) -> Sitter:
        sitter = self.record.seats[seat]
        assert sitter is not None
        return sitter

    def seats_of(self, player: int) -> list[int]:
        return [seat for seat, s in enumerate(self.record.seats) if s and s.player == player]

    def seat_of(self, player: int) -> int | None:
        """The seat that a member plays from. At one keyboard, that is the seat to move."""
        found = None
        for seat, sitter in enumerate(self.record.seats):
            if sitter and sitter.player == player and not sitter.left:
                if found is not None:
                    return self.to_act()[0] if self.running else found
                found = seat
        return found

    def people(self) -> set[int]:
        """The players who hold a seat."""
        return {s.player for s in self.record.seats if s and s.player is not None and not s.left}

    def has_ai(self) -> bool:
        return any(sitter and sitter.level for sitter in self.record.seats)

    def watchers(self) -> int:
        return len(self.record.members.keys() - self.people())

    def knows(self, player: int) -> bool:
        return player in self.record.members or player in self.people()

    def is_present(self, player: int | None) -> bool:
        return player in self.online and player in self.record.members

    def parked_by(self) -> int | None:
        """The player who has gone elsewhere and can come back to this game."""
        return next(iter(self.people() - self.record.members.keys()), None)

    def allows_hints(self) -> bool:
        return self.record.hints or len(self.people()) < 2

    def is_resting(self) -> bool:
        """Whether a table's AIs have stopped between rounds, for want of anyone to play with."""
        game, state = self.game, self.book.state
        if self.book.count - self.attended_at < STEPS_UNATTENDED or not isinstance(game, Table):
            return False
        seats = [seat for seat, sitter in enumerate(self.record.seats) if sitter and sitter.level]
        return bool(seats) and not any(game.riding(state, seat) for seat in seats)

    def announce(self, name: str, what: Deed) -> None:
        self.events.append(Did(name, what))
        self.altered = True

    def start(self) -> None:
        seats = self.record.seats
        self.book.turn_page(self.game.start(self.record.options, len(seats), self.chance))
        self.record.first_of_game, self.record.hinted = self.book.count, False
        self.events.append(Started())
        self.altered = True

    def move(self, player: int, move: dict[str, Any], n: int | None) -> bool:
        """Returns False for a move that was made already, or came too late."""
        acted = self.record.acted.get(player, 0)
        if n is not None and n < acted:
            return False
        if n is not None and n > acted:
            raise Refusal("out_of_step", f"`n` must be {acted}, the `acted` of your last state.")
        typed = read(move, self.game.move_type, "bad_message", "That is not a move of this game")
        self.step("move", self._seat_in_play(player), typed)
        self.attended_at = self.book.count
        return True

    def resign(self, player: int) -> None:
        if not isinstance(self.game, Contest):
            raise Refusal("illegal_move", "There is no resigning at a table. Leave to cash out.")
        seat = self._seat_in_play(player)
        if not self.game.in_play(self.book.state, seat):
            raise Refusal("illegal_move", "You have finished. Wait for the others, or leave.")
        self.concede(seat, "resigned")

    def claimable(self, player: int) -> int | None:
        """The seat of an opponent who has been away too long."""
        if self.overdue and self.running and self.seats_of(player):
            return self.seat_of(next(iter(self.overdue)))
        return None

    def claim(self, player: int) -> None:
        seat = self.claimable(player)
        if seat is None:
            raise Refusal("illegal_move", "A win can be claimed once the opponent is long away.")
        self.concede(seat, "left")

    def concede(self, seat: int, reason: Reason) -> None:
        if reason == "resigned":
            self.announce(self.sitter(seat).name, "gave_up")
        self.step("concede", seat, reason)

    def time_out(self, seat: int) -> None:
        self.announce(self.sitter(seat).name, "timed_out")
        self.step("time_out", seat)

    def step(self, act: Act, seat: int, detail: Any = None) -> None:
        state, events = self.book.write(act, seat, detail, self.chance)
        self.events += events
        if act in ("move", "time_out"):
            self.count_move(seat)
        if act != "move":
            self.altered = True
        if outcome := self.game.outcome(state):
            self._finish(outcome)
        elif isinstance(self.game, Table):
            self._clear_settled_seats(self.game)

    def count_move(self, seat: int) -> None:
        if (player := self.sitter(seat).player) is not None:
            self.record.acted[player] = self.record.acted.get(player, 0) + 1

    def _seat_in_play(self, player: int) -> int:
        seat = self.seat_of(player)
        if seat is None:
            raise Refusal("not_your_turn", "You are watching. Take a seat to play.")
        if self.book.state is None:
            raise Refusal("not_your_turn", "The game starts when every seat is taken.")
        if self.record.outcome:
            raise Refusal("not_your_turn", "The game is over. Ask for a rematch to play again.")
        return seat

    def _finish(self, outcome: Outcome) -> None:
        record = self.record
        record.outcome = outcome
        result = self._note_result(record.first_of_game, outcome=outcome)
        if self.book.first == record.first_of_game:  # Or else a whole page of moves has been made.
            moved = {step.seat for step in self.book.steps if step.act == "move"}
            result.unmoved = [seat for seat in range(len(record.seats)) if seat not in moved]
        if result.was_contested():
            record.draws += outcome.reason == "draw"
            for seat in outcome.winners:
                self.sitter(seat).wins += 1
        record.lineup = [sitter.name for sitter in record.seats if sitter]
        record.seats = [
            None if sitter is None or sitter.left else sitter for sitter in record.seats
        ]
        self.overdue.clear()
        self.altered = True

    def _clear_settled_seats(self, table: Table[Any, Any, Any, Any]) -> None:
        for seat, sitter in enumerate(self.record.seats):
            if sitter and sitter.left and not table.riding(self.book.state, seat):
                purse = table.purse(self.book.state, seat)
                self.book.write("clear", seat, None, self.chance)
                if purse and sitter.player is not None:
                    self.record.purses[sitter.player] = purse
                    self._note_sitting(seat, sitter, purse)
                self.record.seats[seat] = None
                gone = Departed(seat, sitter.since, sitter.name, self.book.count)
                self.record.departed = [*self.record.departed, gone][-DEPARTED_REMEMBERED:]
                self.altered = True

    def _note_sitting(self, seat: int, sitter: Sitter, purse: Purse) -> None:
        before = sitter.brought or Purse(purse.stake, stake=purse.stake)
        if purse != before:
            wins, losses = purse.wins - before.wins, purse.losses - before.losses
            # A table that the first release stored has not counted its rounds.
            rounds = max(purse.rounds - before.rounds, wins, losses)
            sitting = Sitting(seat, purse.stake, purse.balance, wins, losses, rounds)
            self._note_result(sitter.since, sitting=sitting)

    def _note_result(
        self, first_step: int, outcome: Outcome | None = None, sitting: Sitting | None = None
    ) -> Result:
        record = self.record
        result = Result(record.game, self.id, first_step, self.book.count, list(record.seats))
        result.outcome, result.sitting, result.departed = outcome, sitting, record.departed
        result.practice, result.hinted = self.game.is_practice(record.options), record.hinted
        self.results.append(result)
        return result
