"""The tokens of bots that keep their names on a plain link, apart from all that TLS protects."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from parlour_client.net.dial import CannotConnect
from parlour_protocol.text import name_key
from parlour_system.folders import home, make_folder, write_privately


def plain_token(name: str, server_id: str) -> str:
    """Saved before it is ever sent, so that a lost `welcome` cannot lose the name."""
    path = _path(name, server_id)
    try:
        if not path.exists():
            make_folder(path.parent)
            write_privately(path, secrets.token_urlsafe(32).encode())
        return path.read_text("ascii", "replace")
    except OSError as error:
        raise CannotConnect(f"Cannot keep a name in {path.parent}: {error.strerror}.") from None


def plain_token_if_any(name: str, server_id: str) -> str | None:
    with suppress(OSError):
        return _path(name, server_id).read_text("ascii", "replace")
    return None


def _path(name: str, server_id: str) -> Path:
    digest = hashlib.sha256(f"{server_id} {name_key(name)}".encode()).hexdigest()
    return home() / "bots" / digest[:32]
