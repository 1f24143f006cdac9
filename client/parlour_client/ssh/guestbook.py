"""Who the door's guests are. Nothing here reads the host's own profile."""

import hmac
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from parlour_client.profile import Memory, Profile
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import CODE_LETTERS, name_key, random_code
from parlour_system.folders import make_folder, write_privately


def new_secret() -> str:
    return random_code(2, 4)


def read_secret(typed: str) -> str | None:
    """None if the text is not of a secret's form, and so is a name."""
    found = re.fullmatch(
        f"([{CODE_LETTERS}]{{4}})[- ]?([{CODE_LETTERS}]{{4}})", typed.strip().upper()
    )
    return f"{found[1]}-{found[2]}" if found else None


class Guestbook:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "guests"
        make_folder(self._folder)
        if not (folder / "guests.key").exists():
            write_privately(folder / "guests.key", secrets.token_bytes(32))
        self._key = (folder / "guests.key").read_bytes()

    def page_of(self, proof: str) -> "GuestProfile":
        """`proof` is a key's fingerprint or a secret, which the guest has shown to be theirs."""
        seed = hmac.digest(self._key, proof.encode(), "sha256")
        return GuestProfile(
            self._folder / f"{hmac.digest(seed, b'file', 'sha256').hex()[:32]}.json", seed
        )


class GuestProfile(Profile):
    """A name and settings. Tokens are derived, so nothing is stored until the server says yes."""

    def __init__(self, path: Path, seed: bytes) -> None:
        super().__init__()
        self.path = path
        self._seed = seed
        with suppress(OSError, msgspec.DecodeError):
            self.memory = msgspec.json.decode(path.read_bytes(), type=Memory)
        self.is_known = bool(self.memory.names)

    @contextmanager
    def change(self) -> Iterator[Memory]:
        before = msgspec.json.encode(self.memory)
        yield self.memory
        if self.is_known and msgspec.json.encode(self.memory) != before:
            self._save()

    def _hold(self, name: str) -> None:
        if read_secret(name):  # As a name, everyone would see it.
            raise Refusal(
                "bad_name", "That is a secret. Connect again, and type it at the first question."
            )

    def token(self, server_id: str, name: str) -> str:
        carried = self.memory.tokens.get(server_id, {}).get(name_key(name))
        return (
            carried
            or hmac.digest(
                self._seed, f"token {server_id} {name_key(name)}".encode(), "sha256"
            ).hex()
        )

    def sign(self, name: str) -> None:
        if not self.is_known or self.memory.names != [name]:
            self.is_known, self.memory.names = True, [name]
            self._save()

    def _save(self) -> None:
        with suppress(OSError):  # The guest plays on, and is asked their name next time.
            write_privately(self.path, msgspec.json.encode(self.memory))
