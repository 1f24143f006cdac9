"""The SSH door of this machine's server: a process of its own, which lasts as long as that does."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from parlour_client.local.detached import Detached, module_command
from parlour_client.net.dial import CannotConnect
from parlour_system.folders import is_locked

# Both are in the server's data folder.
DOOR_LOCK, DOOR_INFO = "door.lock", "door.json"
SECONDS_TO_OPEN = 30


class OpenDoor(msgspec.Struct):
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
class LocalDoor:
    folder: Path
    host: str | None
    port: int

    async def open(self) -> OpenDoor:
        """Or find the one that is open."""
        if door := self._found():
            return door
        (self.folder / DOOR_INFO).unlink(missing_ok=True)  # A killed door leaves its own behind.
        arguments = [str(self.folder), self.host or "", str(self.port)]
        log = self.folder / "door.log"
        process = Detached([*module_command("parlour_client.ssh"), *arguments], log)
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_OPEN):
                while (door := self._found()) is None:
                    if process.exit_status is not None:
                        raise CannotConnect(process.last_words())
                    await asyncio.sleep(0.05)
                return door
        raise CannotConnect(f"The SSH door did not open. See {log}.")

    def _found(self) -> OpenDoor | None:
        with suppress(OSError, msgspec.DecodeError):
            door = msgspec.json.decode((self.folder / DOOR_INFO).read_bytes(), type=OpenDoor)
            return door if is_locked(self.folder / DOOR_LOCK) else None
        return None
