"""A server on this machine, started as a child process when none is running."""

import asyncio
import os
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

from parlour_client.local.detached import Detached, module_command
from parlour_client.net.dial import CannotConnect
from parlour_system.flags import PASSWORD_VARIABLE
from parlour_system.folders import FOLDER_BUSY, LOCK_FILE, ServerInfo, running_server, try_lock

SECONDS_TO_START = 20
_COMMAND = module_command("parlour_server")


class LocalServer:
    def __init__(self, folder: Path, flags: Sequence[str], password: str | None = None) -> None:
        self.password = password
        self.folder = folder
        self._flags = flags
        self._log = folder / "server.log"
        self._process: Detached | None = None

    @property
    def is_ours(self) -> bool:
        return self._process is not None and self._process.exit_status is None

    def launch(self) -> None:
        """Start the server if need be, without waiting for it."""
        try:
            if self.is_ours or running_server(self.folder):
                return
            self._process = Detached(
                [*_COMMAND, "--data", self.folder, "--until-idle", *self._flags],
                self._log,
                {PASSWORD_VARIABLE: self.password or ""},
            )
        except OSError as error:
            raise CannotConnect(
                f"Cannot keep games in {self.folder} ({error.strerror}). "
                "Set PARLOUR_HOME to a folder that you may write to."
            ) from error

    async def ready(self) -> ServerInfo:
        self.launch()
        try:
            async with asyncio.timeout(SECONDS_TO_START):
                while (info := running_server(self.folder)) is None:
                    if self._process and self._process.exit_status not in (None, 0, FOLDER_BUSY):
                        raise CannotConnect(self._process.last_words())
                    self.launch()  # The folder's last server may have been on its way out.
                    await asyncio.sleep(0.005)
        except TimeoutError:
            raise CannotConnect(f"The server did not start. See {self._log}.") from None
        return info

    async def url(self, _server_id: str = "") -> str:
        return (await self.ready()).url

    async def stop(self) -> None:
        if (info := running_server(self.folder)) and info.pid:
            os.kill(info.pid, signal.SIGTERM)
            if lock := await asyncio.to_thread(try_lock, self.folder / LOCK_FILE, 10):
                lock.release()

    def ignored_its_flags(self) -> bool:
        """Whether it was running already, with whatever flags it was given then."""
        return bool(self._flags or self.password) and not self.is_ours


class SoloServer(LocalServer):
    """This user's alone, on a free loopback port."""

    def __init__(self, home: Path, flags: Sequence[str] = ()) -> None:
        own_use = [
            "--host=127.0.0.1",
            "--port=0",
            "--solo",
            "--rate-limit=0",
            "--max-per-address=0",
        ]
        super().__init__(home / "solo", [*own_use, *flags])

    async def free_name(self, name: str) -> None:
        command = [*_COMMAND, "--data", str(self.folder), f"--free-name={name}"]
        await asyncio.to_thread(subprocess.run, command, capture_output=True)
