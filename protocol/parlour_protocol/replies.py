"""What a server sends: answers, which carry a `ref`, and pushes, which do not."""

from typing import Any

from msgspec import Struct

from parlour_protocol.description import Description
from parlour_protocol.vocabulary import (
    Can,
    ChallengeEnd,
    DecidedBy,
    Doing,
    ErrorCode,
    Grade,
    PairingStatus,
    Reason,
    Solving,
    Status,
    TournamentCan,
    TournamentStatus,
)

PAGE_ROWS = 50
PAGE_VIEWS = 100
MOST_PEOPLE_LISTED = 200


class Reply(Struct, tag=str.lower, frozen=True, kw_only=True, omit_defaults=True):
    ref: int | None = None


class Error(Reply, frozen=True):
    code: ErrorCode
    message: str
    retry_after: float | None = None  # The seconds after which the same request will be heard.


class SeatInfo(Struct, frozen=True, omit_defaults=True):
    name: str
    online: bool
    ai: str | None = None
    left: bool = False  # Gone, with a bet that is still being played out.


class Welcome(Reply, frozen=True):
    name: str
    token: str
    games: list[str]
    parked: list[str]
    room: str | None = None
    host: bool = False
    ignoring: list[str] = []


class Recognised(Reply, frozen=True):
    proof: str


class Hosting(Reply, frozen=True):
    """The player has become a host, or is one no longer."""

    host: bool


class HostCode(Reply, frozen=True, tag="host_code"):
    code: str
    seconds: int


class Done(Reply, frozen=True):
    pass


class Notice(Reply, frozen=True):
    """A sentence for the player, wherever they are."""

    text: str


class Pong(Reply, frozen=True):
    pass


class Invitation(Reply, frozen=True):
    """The ways to this server, each with its likeliest first."""

    commands: list[str]
    links: list[str]  # None if the browser client is turned off.
    ssh: list[str]
    screen: str | None = None  # What follows a link, to make it the big screen's.


class Qr(Reply, frozen=True):
    rows: list[str]


class Carry(Reply, frozen=True):
    code: str
    seconds: int


class Catalogue(Reply, frozen=True):
    games: list[Description]
    requests: list[str]  # Every type that this server understands.


class Listing(Struct, frozen=True, omit_defaults=True):
    room: str
    game: str
    status: Status
    seats: list[SeatInfo | None]
    options: dict[str, Any] = {}
    joinable: bool = False  # Though no seat is open: one is added for whoever joins.


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    doing: Doing
    game: str | None = None
    room: str | None = None  # Never a private one.
    host: bool = False


class Said(Reply, frozen=True):
    name: str
    text: str
    id: int


class Unsaid(Reply, frozen=True):
    """A host has taken this player's lines out of the lobby."""

    name: str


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


class Lobby(Reply, frozen=True):
    rooms: list[Listing]
    total: int
    online: int = 0
    names: list[str] = []  # Of the first of those online.
    next: int | None = None
    people: list[Person] = []
    tournaments: list[TournamentListing] = []  # Those that are not over.
    chat: list[Said] = []  # The recent lines. Only in an answer.


class Unfinished(Reply, frozen=True):
    """The player's own games that are under way: the present one, then the parked ones."""

    rooms: list[Listing]


class Chat(Reply, frozen=True):
    room: str
    name: str
    text: str
    id: int = 0  # Counts the lines of a room.


# The one that is not frozen, since a bot written for the first release may assign to its own.
class State(Reply, frozen=False):  # type: ignore[misc]
    """A whole snapshot of a room, as its receiver may see it."""

    room: str
    game: str
    version: int
    status: Status
    seats: list[SeatInfo | None]
    you: int | None
    to_act: list[int]
    acted: int
    view: Any
    events: list[Any]
    winners: list[int] | None
    reason: Reason | None
    applied: bool | None = None
    private: bool = False
    lineup: list[str] = []  # When over: who played, though their seats may be open again.
    rematch: list[int] = []
    watchers: int = 0
    score: list[int] = []  # Each seat's wins in this run of rematches.
    draws: int = 0
    result: int | None = None  # When over: the id for `replay` and `review`.
    can: list[Can] = []
    clock: float | None = None
    time_left: list[float | None] = []
    chat: list[Chat] = []  # The recent lines, for someone who has just come in.
    notice: str | None = None  # A sentence on why the AI does not play as usual.
    tournament: int | None = None
    takeback: int | None = None  # The seat that asks for one.


class Summary(Struct, frozen=True, omit_defaults=True):
    name: str
    wins: int
    losses: int
    balance: int
    riding: int = 0


class Left(Reply, frozen=True):
    summary: Summary | None = None
    why: str | None = None  # A sentence, when it is pushed.


class Hint(Reply, frozen=True):
    move: Any
    reason: str
    values: dict[str, float] = {}  # What each action brings on average, as a share of the bet.
    sound: list[Any] = []  # At a table: every move that is not to be faulted.


class Played(Struct, frozen=True):
    """A finished game, or a sitting at a table."""

    id: int
    game: str
    seats: list[SeatInfo | None]
    winners: list[int]
    reason: Reason | None
    you: int | None
    ended: float
    stake: int | None
    balance: int | None


class History(Reply, frozen=True):
    games: list[Played]
    next: int | None = None


class Frame(Struct, frozen=True):
    """What goes with one view of a replay."""

    events: list[Any]
    names: list[str | None]


class Replay(Reply, frozen=True):
    views: list[Any]
    frames: list[Frame]
    about: Played
    next: int | None = None


class Mistake(Struct, frozen=True):
    at: int  # The view in which the move was chosen.
    seat: int
    played: Any
    better: Any


class Review(Reply, frozen=True):
    chances: list[float]  # Seat 0's in each view, with a draw as a half.
    mistake: Mistake | None
    moves: list["Judged"] = []
    accuracy: list[float | None] = []  # Each side's, from 0 to 1.


class Judged(Struct, frozen=True):
    seat: int
    played: Any
    better: Any
    loss: float  # Of the mover's chances.
    grade: Grade


class Line(Struct, frozen=True, omit_defaults=True):
    moves: list[Any]
    chance: float  # The mover's, with a draw as a half.
    proven: bool = False
    plies: int | None = None  # A proven win or loss comes within so many.


class Analysis(Reply, frozen=True):
    view: Any
    lines: list[Line]
    mover: int
    position: str
    start: str  # The position that `moves` lead from.
    moves: list[Any]
    options: dict[str, Any]
    winners: list[int] | None = None  # If the game is over.


class Picked(Reply, frozen=True):
    text: str  # For `analyse`.
    count: int  # Of the games in the whole text.


class Retried(Reply, frozen=True):
    good: bool
    move: Any
    remark: str


class Export(Reply, frozen=True):
    text: str


class Exports(Reply, frozen=True):
    lines: list[str]
    next: int | None = None


class Cost(Struct, frozen=True, omit_defaults=True):
    what: str
    expected: float  # In hundredths.
    actual: int | None = None  # None for a departure from the best play.
    count: int = 1


class Costs(Reply, frozen=True):
    rows: list[Cost]
    next: int | None = None


class Puzzle(Reply, frozen=True):
    id: int
    depth: int  # The solver's moves, against the best defence.
    mover: int
    view: Any
    status: Solving
    left: int  # Of those moves.
    hint: Any  # The move that wins from here.
    solved: int
    total: int
    next: int  # The first after this that is unsolved.


class Chart(Reply, frozen=True):
    columns: list[str]
    rows: dict[str, list[str]]
    key: dict[str, str]
    edge: float


class Drill(Reply, frozen=True):
    hand: str
    view: Any
    right: bool | None = None  # Of the last answer,
    remark: str | None = None  # and why.


class Progress(Reply, frozen=True):
    done: int
    total: int


class Standing(Struct, frozen=True, omit_defaults=True):
    name: str
    wins: int
    losses: int
    draws: int
    rating: int | None = None
    best: float | None = None  # The best sitting, as a multiple of the starting money.


class Standings(Reply, frozen=True):
    players: list[Standing]
    next: int | None = None


class Ignoring(Reply, frozen=True):
    names: list[str]


class Challenge(Reply, frozen=True):
    id: int
    by: str
    name: str
    game: str
    options: dict[str, Any] = {}
    clock: float | None = None


class ChallengeEnded(Reply, frozen=True, tag="challenge_ended"):
    id: int
    reason: ChallengeEnd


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


class Pairing(Struct, frozen=True, omit_defaults=True):
    """One game of a tournament."""

    round: int
    players: list[str]  # By seat.
    status: PairingStatus
    points: list[float] = []
    room: str | None = None  # While it is played.
    result: int | None = None  # For `replay`. A game that was never begun has none.


class Tie(Struct, frozen=True, omit_defaults=True):
    """One place in a knockout's bracket."""

    round: int
    players: list[str | None]  # None for a bye, or for someone who is yet to be found.
    points: list[float]
    winner: str | None = None  # None also for a tie that is decided, if no one came.
    decided_by: DecidedBy | None = None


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
    held: str | None = None  # A sentence, while its clocks and forfeits wait for an outage to end.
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


class Tonight(Reply, frozen=True):
    players: list[Standing]
    champions: list[Champion]


class Screen(Reply, frozen=True):
    """All that the big screen shows."""

    boards: list[State] = []
    rooms: list[Listing] = []  # The other public ones.
    tournament: Tournament | None = None
    tonight: Tonight | None = None
    online: int = 0
    locked: bool = False  # It lacks the key, and so is shown nothing.


class Sharing(Reply, frozen=True):
    names: list[str]


class Restrictions(Reply, frozen=True):
    muted: list[str]
    banned: list[str]
    hosts: list[str] = []  # Those who gave a code.


REPLIES: tuple[type[Reply], ...] = (
    *(Error, Welcome, Done, Notice, Pong, Invitation, Qr, Carry, Catalogue, Lobby, Unfinished),
    *(State, Chat, Hint, Left, History, Replay, Review, Progress, Standings),
    *(Said, Ignoring, Challenge, ChallengeEnded, Tournament, Tournaments, Csv, Tonight, Screen),
    *(Sharing, Restrictions, Analysis, Export, Exports, Costs, Puzzle, Chart, Drill),
    *(Recognised, Hosting, HostCode, Unsaid, Picked, Retried),
)
