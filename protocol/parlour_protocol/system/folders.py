"""Where both programs keep their files, and how a client finds a server on its own machine."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

# The exit status of a server whose data folder another server has.
FOLDER_BUSY = 3
LOCK_FILE = "server.lock"
INFO_FILE = "server.json"
HOST_KEY_FILE = "host.key"


class ServerInfo(msgspec.Struct):
    """What a running server writes into its data folder."""

    url: str
    invitations: list[str]  # The commands that friends can type, the likeliest first.
    certificate: str | None = None
    pid: int | None = None  # Given by a server that a client started, and so may stop.


def home() -> Path:
    chosen = os.environ.get("PARLOUR_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("parlour", False)


def hosting_folder() -> Path:
    return home() / "server"


def read_host_key(folder: Path) -> str:
    """Empty if the folder has none."""
    with suppress(FileNotFoundError):
        return (folder / HOST_KEY_FILE).read_text("utf-8-sig", "replace").strip()
    return ""


def flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":  # Where `fsync` stops at the disk's own cache.
        import fcntl

        with suppress(OSError):  # Some file systems have only `fsync`.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def write_privately(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name)  # Mode 0600.
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            flush_to_disk(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def try_lock(path: Path, patience: float = 0) -> BaseFileLock | None:
    """Take a lock that ends with this process, however it dies. None if another has it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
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
