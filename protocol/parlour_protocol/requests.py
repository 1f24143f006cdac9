"""What a client may ask. Each request gets exactly one answer, which echoes its `ref`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Level = Literal["easy", "normal", "hard", "1", "2", "3", "4", "5", "6", "7", "8"]
Who = Literal[
    "me", "open", "ai:easy", "ai:normal", "ai:hard",
    "ai:1", "ai:2", "ai:3", "ai:4", "ai:5", "ai:6", "ai:7", "ai:8",
]  # fmt: skip

Format = Literal["round_robin", "knockout"]
Moderation = Literal["mute", "unmute", "kick", "ban", "unban", "close", "end", "free", "demote"]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Word = Annotated[str, Meta(max_length=32)]
Token = Annotated[str, Meta(max_length=256)]
Name = Annotated[str, Meta(max_length=100)]


class Request(Struct, tag=str.lower, kw_only=True, omit_defaults=True):
    ref: int | None = None


class Hello(Request):
    protocol: int
    name: str
    token: Token | None = None
    password: str | None = None
    code: Word | None = None  # From `carry`. It stands for the name and the token.
    host_key: Token | None = None
    browser: Token | None = None  # The same for all its names, so that a mute or a ban follows.


class Recognise(Request):
    """Asks a server with an unknown key to show that it is the one that took this name's token."""

    name: Name
    proof: Token


class Ping(Request):
    pass


class Invitation(Request):
    pass


class Qr(Request):
    text: Annotated[str, Meta(max_length=120)]


class Carry(Request):
    token: Token


class Catalogue(Request):
    pass


class List(Request):
    after: Count = 0


class Unfinished(Request):
    pass


class Create(Request):
    game: Word
    options: dict[str, Any] = {}
    seats: list[Who] | None = None
    private: bool = False
    clock: float | None = None
    hints: bool = False
    start: str | None = None  # A position or a game, as text.


class Match(Request):
    game: Word
    options: dict[str, Any] = {}
    clock: float | None = None  # None: with any clock.


class RoomRequest(Request):
    room: Word


class Join(RoomRequest):
    watch: bool = False


class Seat(RoomRequest):
    seat: Count
    who: Who


class Move(RoomRequest):
    move: dict[str, Any]
    n: Count | None = None


class Resign(RoomRequest):
    pass


class Rematch(RoomRequest):
    pass


class Claim(RoomRequest):
    pass


class Chat(RoomRequest):
    text: str


class Hint(RoomRequest):
    pass


class Takeback(RoomRequest):
    accept: bool = True


class Park(RoomRequest):
    pass


class Leave(RoomRequest):
    pass


class History(Request):
    after: Count | None = None


class Replay(Request):
    id: Count
    after: Count | None = None


class Review(Request):
    id: Count


class Standings(Request):
    game: Word
    after: Count = 0


class Analyse(Request):
    game: Word
    text: str = ""
    options: dict[str, Any] = {}
    id: Count | None = None  # A finished game, in place of a text.
    moves: Annotated[list[dict[str, Any]], Meta(max_length=81)] = []  # To follow it.
    deepen: bool = False  # Answer at once, and push deeper lines.


class Upload(Request):
    """A piece of a text that may be too long for one frame."""

    text: str
    after: Count = 0  # The pieces before it.


class Pick(Request):
    """One game of the uploaded text."""

    game: Word
    number: Count | None = None  # None: the only one, or else just their count.


class Retry(Request):
    """Another try at a move of a reviewed game."""

    id: Count
    at: Count
    move: dict[str, Any] | None = None  # None: show the review's own.


class Export(Request):
    id: Count


class Exports(Request):
    format: Literal["text", "csv", "json"] = "text"
    id: Count | None = None  # Only this game.
    after: Count | None = None


class Costs(Request):
    id: Count
    after: Count | None = None


class Puzzle(Request):
    game: Word
    id: Count | None = None  # None: the first that is unsolved.
    moves: Annotated[list[dict[str, Any]], Meta(max_length=10)] = []  # The solver's own.


class Chart(Request):
    game: Word
    options: dict[str, Any] = {}


class Drill(Request):
    game: Word
    options: dict[str, Any] = {}
    hand: Word | None = None  # The one that is being answered,
    action: Word | None = None  # and the answer.


class Say(Request):
    text: str


class Ignore(Request):
    name: Name
    on: bool = True


class Challenge(Request):
    name: Name
    game: Word
    options: dict[str, Any] = {}
    clock: float | None = None


class Answer(Request):
    id: Count
    accept: bool


class Organise(Request):
    game: Word
    format: Format
    options: dict[str, Any] = {}
    clock: float | None = None


class TournamentRequest(Request):
    id: Count


class Enter(TournamentRequest):
    ai: Word | None = None


class Withdraw(TournamentRequest):
    ai: Word | None = None


class Start(TournamentRequest):
    pass


class Cancel(TournamentRequest):
    pass


class Resume(TournamentRequest):
    pass


class Tournament(TournamentRequest):
    after: Count = 0


class Csv(TournamentRequest):
    pass


class Tournaments(Request):
    after: Count | None = None


class Tonight(Request):
    pass


class Screen(Request):
    key: Word | None = None  # Needed where the server has a password.


class Unlock(Request):
    host_key: Token | None = None
    code: Word | None = None  # From `host_code`.


class HostCode(Request, tag="host_code"):
    pass


class Moderate(Request):
    action: Moderation
    name: Name | None = None
    room: Word | None = None
    id: Count | None = None
    name_only: bool = False  # A ban that holds off no one else at that address.


class Sharing(Request):
    name: Name


class Restrictions(Request):
    pass


REQUESTS: tuple[type[Request], ...] = (
    *(Hello, Ping, Invitation, Qr, Carry, Catalogue, List, Unfinished, Create, Match, Join, Seat),
    *(Move, Resign, Rematch, Claim, Chat, Hint, Park, Leave),
    *(History, Replay, Review, Standings),
    *(Takeback, Analyse, Export, Exports, Costs, Puzzle, Chart, Drill),
    *(Say, Ignore, Challenge, Answer, Tonight, Screen, Unlock, Moderate, Sharing, Restrictions),
    *(Organise, Enter, Withdraw, Start, Cancel, Tournament, Csv, Tournaments, Recognise, HostCode),
    *(Resume, Upload, Pick, Retry),
)
