"""Compiling with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe.numbers import trailing_zeros

F = TypeVar("F", bound=Callable[..., Any])

# Compiled code only borrows arrays and makes none, so it need not count references (`_nrt`).
_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}

lowest_bit = cast(Callable[[int], int], trailing_zeros)  # One instruction, in compiled code only.


def compiled(function: F) -> F:
    """Machine code that runs without the GIL, kept on disk where there is somewhere to keep it."""
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # No cache folder can be written to.
        return cast(F, numba.njit(**_OPTIONS)(function))


def inlined(function: F) -> F:
    """For functions that only compiled code calls."""
    return cast(F, numba.njit(forceinline=True, **_OPTIONS)(function))
