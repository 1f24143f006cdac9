"""What a server asks of its own process: a log, an event loop that is not held up, and an end."""

import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Callable
from threading import Timer

from parlour_server.log_files import Stamped

SECONDS_TO_STOP = 1.7
OBJECTS_BETWEEN_COLLECTIONS = 300_000


def start_log(is_detached: bool) -> None:
    """What a detached server prints goes to a file that never rotates, so it is only faults."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names come in any script.
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(Stamped(datefmt="%H:%M:%S"))
    handler.setLevel(logging.WARNING if is_detached else logging.INFO)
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
