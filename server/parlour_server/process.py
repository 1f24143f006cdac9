"""What a server asks of its own process: a log, many open files, and few collections."""

import gc
import io
import logging
import sys
import time
from contextlib import suppress

# Each connection is an open file, and many systems allow only 256 or 1,024 unless asked.
FILES_WANTED = 10_240  # Also the most that macOS grants.
OBJECTS_BETWEEN_COLLECTIONS = 300_000


class _Timed(logging.Formatter):
    """One record holds all the lines of a commit, and each line gets the time."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        stamp = time.strftime("%H:%M:%S  ", time.localtime(record.created))
        return stamp + record.message.replace("\n", f"\n{stamp}")


def start_log() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names come in any script.
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(_Timed())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("parlour").setLevel(logging.INFO)
    logging.raiseExceptions = False  # A full disk or a closed pipe costs log lines, no more.


def raise_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = FILES_WANTED if hard == resource.RLIM_INFINITY else min(FILES_WANTED, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def collect_seldom() -> None:
    """Play leaves no cycles, and a collection over thousands of connections stops them all."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
