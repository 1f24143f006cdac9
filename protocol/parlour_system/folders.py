"""Where both programs keep their files, and how a client finds a server on its own machine."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

# The exit status of a server whose data folder another server has.
FOLDER_BUSY = 3
LOCK_FILE = "server.lock"
INFO_FILE = "server.json"
HOST_KEY_FILE = "host.key"
DOOR_KEY_FILE = "door.key"


class ServerInfo(msgspec.Struct):
    """What a running server writes into its data folder."""

    url: str
    invitations: list[str]  # The commands that friends can type, the likeliest first.
    key: str | None = None  # The server of solo play has none.
    pid: int | None = None  # Given by a server that a client started, and so may stop.


def home() -> Path:
    chosen = os.environ.get("PARLOUR_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("parlour", False)


def hosting_folder() -> Path:
    return home() / "server"


def door_folder() -> Path:
    return home() / "ssh"


def read_key(path: Path) -> str:
    """Empty if there is no such file."""
    with suppress(FileNotFoundError):
        return path.read_text("utf-8-sig", "replace").strip()
    return ""


def read_host_key(folder: Path) -> str:
    return read_key(folder / HOST_KEY_FILE)


def flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":  # Where `fsync` stops at the disk's own cache.
        import fcntl

        with suppress(OSError):  # Some file systems have only `fsync`.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def flush_folder(folder: Path) -> None:
    """Until then, a power cut can undo the making or the renaming of a file in it."""
    with suppress(OSError):  # Windows and some network file systems cannot.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush_to_disk(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    """With any that are missing above it. Only this user can look inside."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        flush_folder(folder.parent)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private draft that then takes the file's place, so a crash leaves the old or the new."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.draft-")  # Mode 0600.
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("r+b") as file:
            flush_to_disk(file.fileno())
        draft.replace(path)
        flush_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def write_privately(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def try_lock(path: Path, patience: float = 0) -> BaseFileLock | None:
    """Take a lock that ends with this process, however it dies. None if another has it."""
    make_folder(path.parent)
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=patience)
    except Timeout:
        return None
    return lock


def is_locked(path: Path) -> bool:
    if lock := try_lock(path):
        lock.release()
    return lock is None


def occupy(folder: Path) -> BaseFileLock | None:
    """Become the one server of a data folder."""
    # The patience outlasts a client that is only looking, in `running_server`.
    lock = try_lock(folder / LOCK_FILE, patience=0.5)
    if lock:
        remove_server_info(folder)
    return lock


def write_server_info(folder: Path, info: ServerInfo) -> None:
    # Not inside the lock file, which Windows lets no one else read.
    write_privately(folder / INFO_FILE, msgspec.json.encode(info))


def remove_server_info(folder: Path) -> None:
    # Windows refuses while a client is reading it, and then it is replaced or has no lock.
    with suppress(FileNotFoundError, PermissionError):
        (folder / INFO_FILE).unlink()


def running_server(folder: Path) -> ServerInfo | None:
    """Where the folder's server listens, if one is ready. A killed one leaves its file, no lock."""
    try:
        info = msgspec.json.decode((folder / INFO_FILE).read_bytes(), type=ServerInfo)
    except (OSError, msgspec.DecodeError):
        return None
    return info if is_locked(folder / LOCK_FILE) else None
