"""Who is at the other end of a connection."""

from typing import NamedTuple, Protocol

from msgspec import Struct

from parlour_protocol.replies import Reply
from parlour_protocol.vocabulary import ErrorCode


class Player(NamedTuple):
    id: int
    name: str


class Peer(Protocol):
    """A connection, as the rest of the server sees it. No method raises."""

    address: str
    player: Player | None
    is_browser: bool
    browser: str | None  # The mark that it gave in its `hello`.
    cookie: str | None  # The one that the server gave its browser.
    label: str  # What kind of device it seems to be.
    device: int  # Once it has a player.
    is_private: bool  # Over TLS, or from the server's own machine.
    is_host: bool
    has_host_key: bool  # A host who gave only a code has not.
    is_screen: bool

    def deliver(self, reply: Reply) -> None: ...

    def charge(self, messages: int) -> None:
        """Count so many more against its limit."""

    def is_silent(self) -> bool:
        """Whether its link may be dead, though it has not been dropped yet."""

    def hang_up(self, code: ErrorCode, message: str) -> None: ...


class Caller(Struct):
    """Where the answer to a request goes."""

    peer: Peer
    ref: int | None

    @property
    def player(self) -> Player:
        assert self.peer.player is not None, "only `hello` is served before a sign-in"
        return self.peer.player
