"""Ctrl-Z, for a program that has taken the terminal's keys for itself."""

import os
import signal
import sys
from contextlib import suppress


def suspend() -> None:
    """Returns after `fg`."""
    if sys.platform != "win32":
        job = os.getpid()
        with suppress(OSError):  # The whole job, as the terminal would: `uv run` is part of it.
            job = -os.getpgrp() if os.tcgetpgrp(0) == os.getpgrp() else job
        os.kill(job, signal.SIGTSTP)
