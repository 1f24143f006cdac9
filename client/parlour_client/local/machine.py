"""What a client on this machine can start: the solo server, the LAN server, and an SSH door."""

from dataclasses import dataclass

from parlour_client.local.local_door import LocalDoor
from parlour_client.local.local_server import LocalServer, SoloServer


@dataclass
class Machine:
    solo: SoloServer
    hosting: LocalServer
    door: LocalDoor | None = None  # If one was asked for.
