"""Compiling with numba."""

import hashlib
import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps
from numba.cpython.unsafe.numbers import trailing_zeros

log = logging.getLogger("parlour")

F = TypeVar("F", bound=Callable[..., Any])

# Compiled code only borrows arrays and makes none, so it need not count references (`_nrt`).
_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}

_UNLISTED: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}

lowest_bit = cast(Callable[[int], int], trailing_zeros)  # One instruction, in compiled code only.

# numba checks only the file that a function is in, though it compiles in code from the others.
_SOURCES = b"".join(source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py")))


class NotCompiled(Exception):
    """The cache lacks a function, and `may_compile` is false."""


may_compile = ContextVar("may_compile", default=True)


class _Sealed(CompileResultCacheImpl):
    """Machine code with a hash of itself and of all the sources, which shows it old or damaged."""

    def reduce(self, cres: Any) -> tuple[bytes, bytes]:
        code = dumps(super().reduce(cres))
        return hashlib.sha256(_SOURCES + code).digest(), code

    def rebuild(self, target_context: Any, payload: tuple[bytes, bytes]) -> Any:
        seal, code = payload
        if seal != hashlib.sha256(_SOURCES + code).digest():
            raise ValueError("it is old or damaged")
        return super().rebuild(target_context, pickle.loads(code))


class _Cache(FunctionCache):
    _impl_class = _Sealed

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        if (found := self._load(sig, target_context)) is None and not may_compile.get():
            raise NotCompiled
        return found

    def _load(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception as error:  # Damage can make unpickling raise anything.
            log.info("The engine's cache cannot be used (%s), so it is compiled anew.", error)
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # A full disk costs only the cache.
            super().save_overload(sig, data)


def compiled(function: F) -> F:
    """Machine code that runs without the GIL, kept on disk where there is somewhere to keep it."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # No cache folder can be written to.
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """For functions that only compiled code calls."""
    return cast(F, numba.njit(forceinline=True, **_OPTIONS)(function))


def unlisted(function: F) -> F:
    """With no way in from Python, which takes long to compile."""
    return cast(F, numba.njit(**_UNLISTED)(function))


def within(function: F) -> F:
    """Both inlined and unlisted."""
    return cast(F, numba.njit(forceinline=True, **_UNLISTED)(function))
