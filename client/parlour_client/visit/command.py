"""What the command line has asked for."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parlour_client.local.local_server import LocalServer
from parlour_client.visit.setup import Setup
from parlour_protocol.requests import Analyse

SSH_PORT = 7222


@dataclass
class Command:
    verb: str = "home"
    name: str | None = None
    plain: bool = False
    ascii: bool = False
    setup: Setup | None = None
    analyse: Analyse | None = None
    address: str | None = None
    code: str | None = None
    carry_code: str | None = None
    data: Path | None = None
    password: str | None = None
    tls: ssl.SSLContext | None = None
    server_key: str | None = None
    ssh: bool = False
    ssh_host: str | None = None
    ssh_port: int = SSH_PORT
    server_flags: list[str] = field(default_factory=list)
    given: dict[str, Any] = field(default_factory=dict)  # For a verb that reads its own flags.

    def hosting(self, home: Path) -> LocalServer:
        return LocalServer(self.data or home / "server", self.server_flags, self.password)
