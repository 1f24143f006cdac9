"""How others get to this server."""

from collections.abc import Callable

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.address import Address
from parlour_server.core.dispatch import a_big_screen, a_player, open_to
from parlour_server.core.peer import Caller
from parlour_system.qr import qr_rows


class Invitations:
    """The listener fills in the addresses and the doors."""

    def __init__(self, has_web: bool, screen_key: str) -> None:
        self._screen = "/screen" + f"#{screen_key}" * bool(screen_key) if has_web else None
        self.addresses: Callable[[], list[Address]] = list
        self.doors: dict[object, str] = {}  # The command of each open SSH door.
        self._has_web = has_web
        self._has_password = bool(screen_key)

    def now(self) -> replies.Invitation:
        addresses = self.addresses()
        links = [address.link for address in addresses if self._has_web]
        commands = [address.invitation for address in addresses]
        return replies.Invitation(commands, links, [*self.doors.values()], self._screen)

    @open_to(a_player, a_big_screen)
    def invitation(self, caller: Caller, request: ask.Invitation) -> replies.Invitation:
        if caller.peer.player:
            return self.now()
        if self._has_password:  # A big screen's key lets it look, and tells it of no other way in.
            return replies.Invitation([], [], [])
        return replace(self.now(), screen=None)

    @open_to(a_player, a_big_screen)
    def qr(self, caller: Caller, request: ask.Qr) -> replies.Qr:
        return replies.Qr(qr_rows(request.text))
