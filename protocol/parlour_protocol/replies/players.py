from parlour_protocol.replies.core import Reply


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


class Carry(Reply, frozen=True):
    code: str
    seconds: int


class Hosting(Reply, frozen=True):
    """The player has become a host, or is one no longer."""

    host: bool


class HostCode(Reply, frozen=True, tag="host_code"):
    code: str
    seconds: int


class Ignoring(Reply, frozen=True):
    names: list[str]


class Sharing(Reply, frozen=True):
    names: list[str]


class Restrictions(Reply, frozen=True):
    muted: list[str]
    banned: list[str]
    hosts: list[str] = []  # Those who gave a code.
