"""The process that `parlour host --ssh` starts: a door for as long as a folder's server runs."""

import asyncio
import sys
from pathlib import Path
from time import monotonic

import msgspec

from parlour_client.local.local_door import DOOR_INFO, DOOR_LOCK
from parlour_client.net.dial import CannotConnect
from parlour_client.ssh.opening import door_for
from parlour_client.visit.command import Command
from parlour_system import folders

SECONDS_BETWEEN_LOOKS = 0.25
SECONDS_TO_COME_BACK = 30  # For a server that was killed, and not stopped.


async def keep_door(folder: Path, host: str | None, port: int) -> None:
    lock = folders.try_lock(folder / DOOR_LOCK, patience=10)
    if lock is None:
        raise CannotConnect("Another SSH door is being opened for this server. Try again.")
    async with door_for(Command(data=folder, ssh_host=host, ssh_port=port), folders.home()) as door:
        folders.write_privately(folder / DOOR_INFO, msgspec.json.encode(door))
        try:
            await _until_the_server_has_gone(folder)
        finally:
            (folder / DOOR_INFO).unlink(missing_ok=True)


async def _until_the_server_has_gone(folder: Path) -> None:
    seen_at = monotonic()
    while folder.exists():
        if folders.is_locked(folder / folders.LOCK_FILE):
            seen_at = monotonic()
        elif (
            not (folder / folders.INFO_FILE).exists()
            or monotonic() > seen_at + SECONDS_TO_COME_BACK
        ):
            return
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


if __name__ == "__main__":
    try:
        asyncio.run(keep_door(Path(sys.argv[1]), sys.argv[2] or None, int(sys.argv[3])))
    except CannotConnect as error:
        sys.exit(str(error))
