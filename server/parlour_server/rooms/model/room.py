"""One room as it stands, and what can be asked about it."""

from collections.abc import Container, Hashable, Mapping
from typing import NamedTuple

from msgspec import Struct

from parlour_protocol.vocabulary import Status
from parlour_server.games.chance import Chance
from parlour_server.games.interface import AnyGame, Table
from parlour_server.rooms.model.record import Record, Sitter
from parlour_server.rooms.model.step_log import StepLog

STEPS_UNATTENDED = 500


class TurnClock(NamedTuple):
    seconds: float
    since: float | None = None  # None while it is stopped.

    def left(self, now: float) -> float:
        return self.seconds if self.since is None else max(0, self.since + self.seconds - now)


class Advice(NamedTuple):
    sentence: str
    level: str  # Of the AI, to play next.


class Room(Struct, frozen=True):
    id: int
    code: str
    game: AnyGame
    record: Record
    log: StepLog
    online: Container[int]  # Who is connected to the server. The one field that is live.
    chance: Chance
    version: int = 0
    acted: Mapping[int, int] = {}  # By player.
    clocks: Mapping[Hashable, TurnClock] = {}  # By turn.
    overdue: frozenset[int] = frozenset()  # Away for so long that the win may be claimed.
    hold: str | None = None  # While its clocks are stopped from outside: a sentence on why.
    advice: Advice | None = None  # For when its game is over.
    saves: int = 0  # Counts the times that a slow game's clock was stored for its own sake.
    attended_at: int = 0  # The step at which a person last came in or moved.

    @property
    def status(self) -> Status:
        if self.log.state is None:
            return "waiting"
        return "over" if self.record.outcome else "playing"

    @property
    def running(self) -> bool:
        return self.log.state is not None and self.record.outcome is None

    @property
    def is_tournament_game(self) -> bool:
        """One that is under way. It needs no one in the room, and cannot be put aside."""
        return self.record.tournament is not None and self.running

    @property
    def is_in_rounds(self) -> bool:
        """Whether it is one of the tables of an event of rounds."""
        return self.record.tournament is not None and not self.game.two_sided

    @property
    def is_slow_game(self) -> bool:
        """One that is not over. Its players keep their seats wherever they go."""
        return bool(self.record.days and self.record.outcome is None and self.people())

    @property
    def is_in_use(self) -> bool:
        return bool(self.record.members) or self.is_tournament_game or self.is_slow_game

    def is_followed(self) -> bool:
        """Whether there is a reason for its AIs to play."""
        return self.is_tournament_game or any(map(self.is_present, self.record.members))

    def holds(self, player: int) -> bool:
        """Whether the player cannot go elsewhere without giving up a game."""
        people = self.people()
        is_live = self.running and not self.record.days
        return is_live and player in people and (len(people) > 1 or self.is_tournament_game)

    def to_act(self) -> list[int]:
        state = self.log.state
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

    def ai_seats(self) -> list[int]:
        return [seat for seat, sitter in enumerate(self.record.seats) if sitter and sitter.level]

    def watchers(self) -> int:
        return len(self.record.members.keys() - self.people())

    def knows(self, player: int) -> bool:
        return player in self.record.members or player in self.people()

    def is_present(self, player: int | None) -> bool:
        return player in self.online and player in self.record.members

    def parked_by(self) -> int | None:
        """The player who has gone elsewhere and can come back to this game."""
        if self.record.days:
            return None
        return next(iter(self.people() - self.record.members.keys()), None)

    def is_kept_for(self, player: int) -> bool:
        """Whether it is parked when they go elsewhere. Its link may have been sent to someone."""
        is_own = self.status == "waiting" and player == self.record.host and not self.record.quick
        return player in self.people() and (
            self.running or self.is_slow_game or (is_own and self.parked_by() is None)
        )

    def allows_hints(self) -> bool:
        return self.record.hints or (len(self.people()) < 2 and self.record.tournament is None)

    def claimable(self, player: int) -> int | None:
        """The seat of an opponent who has been away too long."""
        if self.overdue and self.running and self.seats_of(player):
            return self.seat_of(next(iter(self.overdue)))
        return None

    def is_resting(self) -> bool:
        """Whether a table's AIs have stopped between rounds, for want of anyone to play with."""
        game, state = self.game, self.log.state
        if self.log.count - self.attended_at < STEPS_UNATTENDED or not isinstance(game, Table):
            return False
        return not (self.is_in_rounds or any(game.riding(state, seat) for seat in self.ai_seats()))
