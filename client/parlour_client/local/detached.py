"""A process that outlives this one, with its output in a log."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from parlour_system.folders import make_folder

LONGEST_LOG = 1_000_000

# A Ctrl-C or a closed window here must not end what another terminal is using.
if sys.platform == "win32":
    _APART = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
else:
    _APART = 0
_UTF8 = {"PYTHONIOENCODING": "utf-8"}  # Or on Windows the log would be in the local code page.


def module_command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


class Detached:
    def __init__(
        self, command: Sequence[str | Path], log: Path, env: Mapping[str, str] | None = None
    ) -> None:
        """Raises OSError."""
        self._log = log
        make_folder(log.parent)
        if log.exists() and log.stat().st_size > LONGEST_LOG:
            with suppress(PermissionError):  # Windows will not move a file that is open.
                log.replace(log.with_suffix(".old.log"))
        with log.open("ab") as output:
            self._log_start = output.tell()
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env={**os.environ, **(env or {}), **_UTF8},
                start_new_session=True,
                creationflags=_APART,
            )

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def last_words(self) -> str:
        lines = self._log.read_bytes()[self._log_start :].decode(errors="replace").splitlines()
        return lines[-1] if lines else f"It stopped at once. See {self._log}."
