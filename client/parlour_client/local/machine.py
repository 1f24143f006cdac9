"""What a client on this machine can start: the solo server, the LAN server, and an SSH door."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from parlour_client.local.local_server import LocalServer, SoloServer


class OpenDoor(NamedTuple):
    invitations: list[str]
    fingerprint: str

    def described(self) -> list[str]:
        first, *others = self.invitations
        return [
            f"Guests with nothing installed join with: {first}",
            *(f"If that does not reach it: {other}" for other in others),
            f"Host key: {self.fingerprint}",
        ]


@dataclass
class Machine:
    solo: SoloServer
    hosting: LocalServer
    # Opens a door to the LAN server, if that was asked for.
    door: Callable[[], AbstractAsyncContextManager[OpenDoor | None]] = nullcontext
