"""The tokens of bots that keep their names between runs."""

import hashlib
import secrets

from parlour_client.net.dial import CannotConnect
from parlour_protocol.system.folders import home, write_privately
from parlour_protocol.text import name_key


def kept_token(name: str, server_id: str) -> str:
    """Saved before it is ever sent, so that a lost `welcome` cannot lose the name."""
    path = (
        home() / "bots" / hashlib.sha256(f"{server_id} {name_key(name)}".encode()).hexdigest()[:32]
    )
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_privately(path, secrets.token_urlsafe(32).encode())
        return path.read_text("ascii", "replace")
    except OSError as error:
        raise CannotConnect(f"Cannot keep a name in {path.parent}: {error.strerror}.") from None
