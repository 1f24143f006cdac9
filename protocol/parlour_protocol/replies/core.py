from msgspec import Struct

from parlour_protocol.vocabulary import ErrorCode

PAGE_ROWS = 50
PAGE_VIEWS = 100
MOST_PEOPLE_LISTED = 200


class Reply(Struct, tag=str.lower, frozen=True, kw_only=True, omit_defaults=True):
    ref: int | None = None


class Error(Reply, frozen=True):
    code: ErrorCode
    message: str
    retry_after: float | None = None  # The seconds after which the same request will be heard.


class Done(Reply, frozen=True):
    pass


class Notice(Reply, frozen=True):
    """A sentence for the player, wherever they are."""

    text: str


class Pong(Reply, frozen=True):
    pass


class Number(Reply, frozen=True):
    value: int
