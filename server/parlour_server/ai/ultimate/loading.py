"""Loading the engine on a thread, without holding up the event loop."""

import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

# numba drops the GIL and retakes it so often that a longer wait for it never runs out.
SECONDS_TO_WAIT_FOR_THE_GIL = 0.00002


@contextmanager
def giving_way() -> Iterator[None]:
    interval, was_collecting = sys.getswitchinterval(), gc.isenabled()
    sys.setswitchinterval(SECONDS_TO_WAIT_FOR_THE_GIL)
    gc.disable()  # A collection over numba's objects, now or later, takes a tenth of a second.
    try:
        _open_llvm()
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.freeze()
        if was_collecting:
            gc.enable()


def _open_llvm() -> None:
    """An import would hold the GIL while this large library is read. A ctypes call does not."""
    if sys.platform == "linux" and (spec := find_spec("llvmlite")) and spec.origin:
        for library in Path(spec.origin).parent.glob("binding/*.so"):
            with suppress(AttributeError, OSError):  # The import then does it.
                ctypes.CDLL(None).dlopen(bytes(library), os.RTLD_NOW)
