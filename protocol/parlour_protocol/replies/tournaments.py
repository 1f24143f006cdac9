from typing import Any

from msgspec import Struct

from parlour_protocol.replies.core import Reply
from parlour_protocol.vocabulary import DecidedBy, PairingStatus, TournamentCan, TournamentStatus


class TournamentListing(Struct, frozen=True, omit_defaults=True):
    id: int
    game: str
    format: str
    status: TournamentStatus
    entrants: int
    organiser: str
    date: float  # When it was organised.
    options: dict[str, Any] = {}
    champion: str | None = None
    summary: str = ""


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    between: float | None = None  # In a round robin: the points from those who have as many.
    sonneborn_berger: float | None = None
    ai: str | None = None
    withdrawn: bool = False
    paused: bool = False  # By their own wish, or because they are away.
    score: str = ""  # The points, as they are shown.
    seconds: float | None = None  # In a guessing contest, the time that they have taken.


class Pairing(Struct, frozen=True, omit_defaults=True):
    """One game of a tournament."""

    round: int
    players: list[str]  # By seat.
    status: PairingStatus
    points: list[float] = []
    room: str | None = None  # While it is played.
    result: int | None = None  # For `replay`. A game that was never begun has none.
    stage: str = ""  # Its round's name.
    outcome: str = ""


class Tie(Struct, frozen=True, omit_defaults=True):
    """One place in a knockout's bracket."""

    round: int
    players: list[str | None]  # None for a bye, or for someone who is yet to be found.
    points: list[float]
    winner: str | None = None  # None also for a tie that is decided, if no one came.
    decided_by: DecidedBy | None = None
    stage: str = ""
    note: str = ""  # If it was not decided by its games.


class Extension(Struct, frozen=True, omit_defaults=True):
    """Something that `extend` would add."""

    label: str
    seconds: float | None = None
    rounds: int | None = None


class Tournament(Reply, frozen=True):
    id: int
    game: str
    format: str
    status: TournamentStatus
    players: list[Entrant]  # The best first.
    pairings: list[Pairing]  # A page: those being played, those over, and those to come.
    organiser: str
    clock: float
    rules: list[str]
    played: int
    total: int
    options: dict[str, Any] = {}
    ties: list[Tie] = []
    champion: str | None = None
    verdict: str | None = None  # A sentence, unless it ended with a clear winner.
    can: list[TournamentCan] = []
    away: list[str] = []  # Those who are still in it, and not connected.
    held: str | None = None  # A sentence, while its clocks stand still for a pause or an outage.
    progress: str = ""  # How it stands, in a sentence or two.
    yours: str = ""  # The same, for the receiver's own part in it.
    standing: str = ""  # The receiver's place, in a few words.
    room: str | None = None  # Where the receiver has a seat.
    time_left: float | None = None  # Until the bell, or until an announced start.
    paused: bool = False
    rounds: int | None = None
    round: int | None = None  # Those that everyone has played.
    stage: str = ""  # What stands beside the time, or in its place.
    extensions: list[Extension] = []  # For its organiser.
    tie_breaks: bool = False  # Whether they decide any place in the table.
    next: int | None = None


class Tournaments(Reply, frozen=True):
    tournaments: list[TournamentListing]
    next: int | None = None


class Csv(Reply, frozen=True):
    lines: list[str]


class Champion(Struct, frozen=True):
    name: str
    id: int
    game: str
    format: str
