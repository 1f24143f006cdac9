"""An SSH door keeps a socket open, so that the server can tell people of it."""

from parlour_protocol.text import clean
from parlour_server.lobby.requests.invitations import Invitations


class OpenDoor:
    def __init__(self, invitations: Invitations, command: str) -> None:
        self._doors = invitations.doors
        self._doors[self] = clean(command)[:100]

    def receive(self, message: bytes | str) -> None:
        pass

    def end(self) -> None:
        del self._doors[self]
