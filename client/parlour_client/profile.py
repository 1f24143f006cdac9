"""What the client remembers: names, settings, and a token for each server and name."""

import getpass
import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from filelock import BaseFileLock

from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, clean_name, name_key
from parlour_system.folders import try_lock, write_privately


class DamagedProfile(Exception):
    """The text says what is wrong with the file, and where."""


class KnownServer(msgspec.Struct):
    key: str
    id: str
    addresses: list[str] = []


class Memory(msgspec.Struct):
    format: int = 1
    names: list[str] = []  # The usual one first.
    numpad: bool = False
    bell: bool = False
    coach: bool = False
    # These four are by a server's `label`.
    keys: dict[str, KnownServer] = {}
    tokens: dict[str, dict[str, str]] = {}  # Then by name.
    passwords: dict[str, str] = {}
    host_keys: dict[str, str] = {}
    servers: dict[str, str] = {}  # The last address of each server id, the latest last.
    playing_on: dict[str, str] = {}  # By name: the server id of a game that was not left.


class Profile:
    """This one is kept only in memory."""

    def __init__(self) -> None:
        self.memory = Memory()
        self.trouble: str | None = None  # To be told to the player once.

    def take_trouble(self) -> str | None:
        trouble, self.trouble = self.trouble, None
        return trouble

    @contextmanager
    def change(self) -> Iterator[Memory]:
        yield self.memory

    def token(self, server: str, name: str) -> str:
        """Saved before it is ever sent, so that a lost `welcome` cannot lose the name."""
        with self.change() as memory:
            tokens = memory.tokens.setdefault(server, {})
            return tokens.setdefault(name_key(name), secrets.token_urlsafe(32))

    def keep_token(self, server: str, name: str, token: str) -> None:
        """One that was made elsewhere."""
        with self.change() as memory:
            memory.tokens.setdefault(server, {})[name_key(name)] = token

    def take_name(self, typed: str, remember: bool = True) -> str:
        name = clean_name(typed)
        self._hold(name)
        with self.change() as memory:
            if remember and name_key(name) not in map(name_key, memory.names):
                memory.names.append(name)
        return name

    def take_any_name(self) -> str | None:
        for name in self.memory.names:
            with suppress(Refusal):
                return self.take_name(name)
        return None

    def suggest_name(self) -> str:
        """The login name, for someone who has no name yet."""
        with suppress(OSError, KeyError, Refusal):
            return "" if self.memory.names else clean_name(getpass.getuser())
        return ""

    def forget_name(self, name: str) -> None:
        with self.change() as memory:
            memory.names = [known for known in memory.names if known != name]

    def prefer_name(self, name: str) -> None:
        with self.change() as memory:
            memory.names = [name, *(n for n in memory.names if name_key(n) != name_key(name))]

    def _hold(self, name: str) -> None:
        """Raises Refusal if the name is in use."""


class OwnProfile(Profile):
    """Several clients may share the file, so each change is made to a fresh reading of it."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._path = folder / "profile.json"
        self._name_lock: BaseFileLock | None = None
        self._name = ""
        self._fields: dict[str, Any] = {}  # As read, with any that this release does not know.
        self._saved = msgspec.to_builtins(self.memory)  # The memory as the file last had it.
        with suppress(OSError):  # That is told at the first change.
            self._read()

    @contextmanager
    def change(self) -> Iterator[Memory]:
        """A profile that cannot be saved does not stop the game: it lives on in memory."""
        lock, was_read = None, False
        with self._or_trouble():
            lock = try_lock(self.folder / "locks" / "profile.lock", patience=10)
            self._read()
            was_read = True
        try:
            yield self.memory
            if was_read and (now := msgspec.to_builtins(self.memory)) != self._saved:
                content = msgspec.json.format(msgspec.json.encode(self._fields | now))
                with self._or_trouble():
                    write_privately(self._path, content + b"\n")
                    self._saved = now
        finally:
            if lock:
                lock.release()

    def _hold(self, name: str) -> None:
        """Lock a name for this client, so that a second terminal plays as someone else."""
        if name_key(name) == name_key(self._name):
            return
        digest = hashlib.sha256(name_key(name).encode()).hexdigest()[:16]
        with suppress(OSError):
            lock = try_lock(self.folder / "locks" / f"{digest}.lock")
            if lock is None:
                message = f"{name} is playing in another terminal. Choose another name."
                raise Refusal("name_taken", message)
            if self._name_lock:
                self._name_lock.release()
            self._name, self._name_lock = name, lock

    def _read(self) -> None:
        try:
            fields = json.loads(self._path.read_bytes())
            msgspec.json.encode(fields)  # Half a surrogate pair can be read, but never written.
            saved = msgspec.to_builtins(msgspec.convert(fields, Memory, strict=False))
            merged = _merged(self._saved, msgspec.to_builtins(self.memory), saved)
            self.memory, self._saved, self._fields = msgspec.convert(merged, Memory), saved, fields
        except FileNotFoundError:
            pass
        except (ValueError, RecursionError) as error:
            raise DamagedProfile(
                f"Your profile, {self._path}, cannot be read: {clean(str(error))}. "
                "It is untouched. Mend it, or move it away to start afresh: "
                "it holds the keys to your names."
            ) from None

    @contextmanager
    def _or_trouble(self) -> Iterator[None]:
        try:
            yield
        except DamagedProfile as error:
            self.trouble = f"{error} Until then nothing new is saved in it."
        except OSError as error:
            self.trouble = f"Your profile cannot be saved in {self.folder}: {error.strerror}."


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    """The file's value, with the changes that this client could not save. None is an absent one."""
    if ours == base:
        return theirs
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return ours
    base = base or {}
    values = {key: _merged(base.get(key), ours.get(key), theirs.get(key)) for key in theirs | ours}
    return {key: value for key, value in values.items() if value is not None}
