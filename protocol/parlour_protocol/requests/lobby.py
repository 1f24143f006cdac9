from typing import Annotated, Any

from msgspec import Meta

from parlour_protocol.requests.core import Count, Name, Request, Word


class List(Request):
    after: Count = 0
    changes: bool = False  # Push `lobby_change` in place of whole pages.


class Say(Request):
    text: str


class Challenge(Request):
    name: Name
    game: Word
    options: dict[str, Any] = {}
    clock: float | None = None
    days: Count | None = None


class Answer(Request):
    id: Count
    accept: bool


class Invitation(Request):
    pass


class Qr(Request):
    text: Annotated[str, Meta(max_length=120)]


class Screen(Request):
    key: Word | None = None  # Needed where the server has a password.
