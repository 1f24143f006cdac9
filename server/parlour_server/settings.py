"""What a host can choose."""

from dataclasses import dataclass, field
from pathlib import Path

from parlour_protocol import DEFAULT_PORT
from parlour_protocol.folders import hosting_folder


@dataclass(frozen=True)
class Settings:
    host: str | None = None
    port: int = DEFAULT_PORT
    data: Path = field(default_factory=hosting_folder)
    pace: float = 0.6
    think_ms: int = 1000
    until_idle: bool = False
