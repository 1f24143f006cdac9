from typing import Any

from msgspec import Struct

from parlour_protocol.replies.core import Reply
from parlour_protocol.replies.results import Tonight
from parlour_protocol.replies.rooms import Listing, State
from parlour_protocol.replies.tournaments import Tournament, TournamentListing
from parlour_protocol.vocabulary import ChallengeEnd, Doing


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


class Lobby(Reply, frozen=True):
    rooms: list[Listing]
    total: int
    online: int = 0
    names: list[str] = []  # Of the first of those online.
    next: int | None = None
    people: list[Person] = []
    tournaments: list[TournamentListing] = []  # Those that are not over.
    chat: list[Said] = []  # The recent lines. Only in an answer.


Kept = tuple[int, int]  # The rows of the last page from this one up to that.


class LobbyChange(Reply, frozen=True, tag="lobby_change"):
    """The next page, in terms of the last."""

    rooms: list[Listing | Kept]
    total: int
    online: int
    names: list[str | Kept]
    people: list[Person | Kept]
    tournaments: list[TournamentListing | Kept]
    next: int | None = None


class Challenge(Reply, frozen=True):
    id: int
    by: str
    name: str
    game: str
    options: dict[str, Any] = {}
    clock: float | None = None
    days: int | None = None


class ChallengeEnded(Reply, frozen=True, tag="challenge_ended"):
    id: int
    reason: ChallengeEnd


class Invitation(Reply, frozen=True):
    """The ways to this server, each with its likeliest first."""

    commands: list[str]
    links: list[str]  # None if the browser client is turned off.
    ssh: list[str]
    screen: str | None = None  # What follows a link, to make it the big screen's.


class Qr(Reply, frozen=True):
    rows: list[str]


class Screen(Reply, frozen=True):
    """All that the big screen shows."""

    boards: list[State] = []
    rooms: list[Listing] = []  # The other public ones.
    tournament: Tournament | None = None
    tonight: Tonight | None = None
    online: int = 0
    locked: bool = False  # It lacks the key, and so is shown nothing.
