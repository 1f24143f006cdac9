from msgspec import Struct

from parlour_protocol.replies.core import Reply


class Welcome(Reply, frozen=True):
    name: str
    token: str
    games: list[str]
    parked: list[str]
    room: str | None = None
    host: bool = False
    ignoring: list[str] = []


class PinOffer(Reply, frozen=True, tag="pin_offer"):
    """Pushed once, after a first finished game."""


class Approval(Reply, frozen=True):
    """A new device asks for a name. It is pushed to the hosts, and to that player."""

    id: int
    name: str
    number: int  # The device shows it too, so that no one else is let in by mistake.
    text: str


class ApprovalEnded(Reply, frozen=True, tag="approval_ended"):
    id: int


class Device(Struct, frozen=True, omit_defaults=True):
    id: int
    label: str
    seen: float | None = None
    current: bool = False


class Devices(Reply, frozen=True):
    devices: list[Device]
    has_pin: bool = False


class Member(Struct, frozen=True):
    name: str
    games: int
    seen: float | None


class Roster(Reply, frozen=True):
    players: list[Member]
    next: int | None = None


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
    approvals: list[Approval] = []
