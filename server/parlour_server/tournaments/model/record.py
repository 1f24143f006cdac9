"""A tournament as it stands.

These field names are the database's format: see docs/design.md before changing one.
"""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from parlour_protocol.requests import Format, Level
from parlour_protocol.vocabulary import DecidedBy, TournamentStatus
from parlour_server.games.interface import with_item
from parlour_server.players.model.renames import Renames


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: str
    player: int | None = None
    level: Level | None = None
    absences: int = 0
    withdrawn: bool = False
    dropped: bool = False  # Withdrawn by someone else, and so for good.
    paused: bool = False

    # These are for an event of rounds.
    stack: int = 0  # Or in a hunt, their points.
    round: int = 0  # How many rounds that accounts for.
    seconds: float = 0  # In a hunt, the time that they took in the rounds in which they found it.
    found: int = 0
    has_played: bool = False
    room: str | None = None


class Pairing(Struct, frozen=True, array_like=True):
    """One game. `x` and `o` are places among the entrants."""

    round: int
    x: int
    o: int
    tie: int | None = None
    room: str | None = None  # While it is played.
    score: float | None = None  # X's, once it is over.
    result: int | None = None
    both_absent: bool = False  # Then neither scores.

    def score_of(self, entrant: int) -> float:
        assert self.score is not None
        return self.score if entrant == self.x or self.both_absent else 1 - self.score

    def opponent_of(self, entrant: int) -> int:
        return self.o if entrant == self.x else self.x


class Tie(Struct, frozen=True, array_like=True):
    """A place in a knockout's bracket. A side is None for a bye, or until it is known."""

    round: int
    sides: tuple[int | None, int | None] = (None, None)
    winner: int | None = None  # None also once it is decided, if no one came.
    decided_by: DecidedBy | None = None


class Record(Struct, frozen=True, omit_defaults=True):
    game: str
    format: Format
    options: dict[str, Any]
    clock: float
    organiser: int
    organiser_name: str
    date: float
    status: TournamentStatus = "open"
    entrants: tuple[Entrant, ...] = ()  # In order of entry; once started, of seeding.
    ties: tuple[Tie, ...] = ()  # Round by round, so the final is the last.
    champion: int | None = None
    verdict: str | None = None
    starts_at: float | None = None  # The date, if one was announced.
    paused: bool = False
    seconds: float = 0  # The length of a timed one.
    used: float = 0  # The seconds for which it has run, as last stored.
    rounds: int = 0
    round: int = 0  # How many of them everyone has played.
    round_began: float | None = None  # In a hunt that is under way, as `used` counts.

    @property
    def is_drop_in(self) -> bool:
        """Whether people can come and go while it runs."""
        return self.format in ("timed", "rounds")

    @property
    def is_running(self) -> bool:
        return self.status == "playing" and not self.paused


class Tournament(Struct, frozen=True):
    id: int
    record: Record
    pairings: tuple[Pairing, ...] = ()
    since: float | None = None  # When its `used` was worked out, while it runs. Not stored.
    # These are places among the entrants, and are not stored.
    held_for: frozenset[int] = frozenset()  # They dropped out together, and nothing is forfeited.
    overdue: frozenset[int] = frozenset()  # Absent for long enough to forfeit.
    called: frozenset[int] = frozenset()  # In another game, and told that they are waited for.

    def place_of(self, player: int) -> int | None:
        entrants = enumerate(self.record.entrants)
        return next((place for place, each in entrants if each.player == player), None)

    def elapsed(self, now: float) -> float:
        used = self.record.used + (0 if self.since is None else now - self.since)
        return min(used, self.record.seconds or used)

    def rooms(self) -> list[str]:
        """Of the games or tables that are being played."""
        holders = self.record.entrants if self.record.format == "rounds" else self.pairings
        return list(dict.fromkeys(each.room for each in holders if each.room))

    def unplayed(self) -> dict[int, Pairing]:
        """By number: those being played, and those to come."""
        return {number: p for number, p in enumerate(self.pairings) if p.score is None}

    def have_played(self) -> set[int]:
        paired = {side for p in self.pairings if p.result is not None for side in (p.x, p.o)}
        return paired | {place for place, e in enumerate(self.record.entrants) if e.has_played}

    def contenders(self) -> set[int]:
        """Those who can be champion: they have sat down to a game, and are not withdrawn."""
        return {place for place in self.have_played() if not self.record.entrants[place].withdrawn}

    def with_record(self, **fields: Any) -> Self:
        return replace(self, record=replace(self.record, **fields))

    def with_entrant(self, place: int, **fields: Any) -> Self:
        entrants = self.record.entrants
        return self.with_record(
            entrants=with_item(entrants, place, replace(entrants[place], **fields))
        )

    def with_pairing(self, number: int, **fields: Any) -> Self:
        pairing = replace(self.pairings[number], **fields)
        return replace(self, pairings=with_item(self.pairings, number, pairing))


def renamed(record: Record, renames: Renames) -> Record:
    def now(entrant: Entrant) -> Entrant:
        player = renames.by_id.get(entrant.player or 0)
        return replace(entrant, player=player.id, name=player.name) if player else entrant

    id, name = renames.player(record.organiser, record.organiser_name)
    return replace(
        record, organiser=id, organiser_name=name, entrants=tuple(map(now, record.entrants))
    )
