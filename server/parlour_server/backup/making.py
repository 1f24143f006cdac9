"""Writing a backup, whether or not the server is running."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_server.backup import archive
from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.file import copy_database, read_only
from parlour_server.core.storage.opening import explained, set_aside_foreign_log
from parlour_server.core.storage.schema import FILE_NAME
from parlour_server.data_folder import KEY_FILES
from parlour_system import folders


def back_up(folder: Path, file: Path) -> list[str]:
    """Returns what to tell the user."""
    database = folder / FILE_NAME
    if not database.exists():
        raise StoreError(f"There is no database in {folder}. Give the server's own --data.")
    if file.is_dir():
        raise StoreError(f"{file} is a folder. Give a file, such as {file / 'parlour.zip'}.")
    if not file.parent.is_dir():
        raise StoreError(f"There is no folder {file.parent}.")
    with TemporaryDirectory(dir=file.parent) as scratch:
        _copy(database, copy := Path(scratch) / FILE_NAME)
        summary = archive.summary_of(copy, database)
        with read_only(copy) as copied:
            (server_id,) = copied.execute("SELECT id FROM server").fetchone()
        if file.exists() and file.stat().st_size and archive.server_of(file) != server_id:
            raise StoreError(
                f"{file} exists, and is not a backup of this server. Choose another name."
            )
        with folders.replacing(file) as draft:
            archive.pack({FILE_NAME: copy} | _keys(folder), server_id, draft)
    return [f"Backed up {summary} to {file}.", "It holds the server's keys, so keep it private."]


def _copy(database: Path, copy: Path) -> None:
    with ExitStack() as stack, explained(database):
        if lock := folders.try_lock(database.parent / folders.LOCK_FILE):
            stack.callback(lock.release)
            set_aside_foreign_log(database)  # A running server has seen to that.
        copy_database(stack.enter_context(read_only(database)), copy)


def _keys(folder: Path) -> dict[str, Path]:
    """Those of the SSH door too, since its guests' names are derived from them."""
    door = folders.door_folder()
    files = {name: folder / name for name in KEY_FILES}
    files |= {f"{archive.DOOR}/{p.relative_to(door).as_posix()}": p for p in door.rglob("*")}
    return {name: path for name, path in files.items() if archive.belongs(name) and path.is_file()}
