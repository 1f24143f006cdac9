from typing import Literal

from parlour_protocol.requests.core import Count, Request, Word


class History(Request):
    after: Count | None = None


class Replay(Request):
    id: Count
    after: Count | None = None


class Standings(Request):
    game: Word
    after: Count = 0


class Export(Request):
    id: Count


class Exports(Request):
    format: Literal["text", "csv", "json"] = "text"
    id: Count | None = None  # Only this game.
    after: Count | None = None


class Tonight(Request):
    pass
