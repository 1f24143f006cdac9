from typing import Literal

from parlour_protocol.requests.core import Count, Name, Request, Word


class History(Request):
    after: Count | None = None


class Replay(Request):
    id: Count
    after: Count | None = None


class Standings(Request):
    game: Word | None = None  # None: one table over all games.
    after: Count = 0
    since: float | None = None
    until: float | None = None
    period: Literal["tonight", "week"] | None = None
    season: Count | None = None
    csv: bool = False


class Season(Request):
    name: Name | None = None  # Starts one, and closes the last. With none, it only closes.


class Player(Request):
    name: Name


class Export(Request):
    id: Count


class Exports(Request):
    format: Literal["text", "csv", "json"] = "text"
    id: Count | None = None  # Only this game.
    after: Count | None = None


class Tonight(Request):
    pass
