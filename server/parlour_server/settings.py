"""What a host can choose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parlour_protocol import DEFAULT_PORT
from parlour_server.limits import Limits
from parlour_system.folders import hosting_folder


@dataclass(frozen=True)
class Settings:
    host: str | None = None
    port: int = DEFAULT_PORT
    data: Path = field(default_factory=hosting_folder)
    pace: float = 0.6
    think_ms: int = 1000
    ai_seed: int | None = None
    durable: bool = True
    public: bool = False
    password: str | None = field(default=None, repr=False)
    cert: Path | None = None
    key: Path | None = None
    no_web: bool = False
    allow_origin: Sequence[str] = ()
    trust_door: Sequence[str] = ()
    trust_proxy: Sequence[str] = ()
    limits: Limits = field(default_factory=Limits)
    until_idle: bool = False
    solo: bool = False  # One user's own, on loopback. It starts sooner, since it has no TLS.
