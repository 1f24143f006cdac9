"""What a server asks of its own process: a log, an event loop that is not held up, and an end."""

import gc
import io
import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from threading import Timer

SECONDS_TO_STOP = 1.7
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


def favour_the_event_loop() -> None:
    # Play leaves no cycles, and a collection over thousands of connections stops them all.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Beside a search in plain Python, the loop waits this long for the GIL after each system call.
    sys.setswitchinterval(0.0002)


def on_stop_signal(stop: Callable[[], object]) -> None:
    """If stopping takes too long the process just ends, which like a kill loses nothing."""

    def handle(*_: object) -> None:
        Timer(SECONDS_TO_STOP, os._exit, [0]).start()
        stop()

    numbers = [signal.SIGINT, signal.SIGTERM]
    # SIGHUP is a closed terminal, unless `nohup` has asked for it to be ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, handle)  # Unlike `loop.add_signal_handler`, this exists on Windows.


def end_now() -> None:
    """Without waiting for the threads: nothing can interrupt numba's compiler."""
    logging.shutdown()
    os._exit(0)
