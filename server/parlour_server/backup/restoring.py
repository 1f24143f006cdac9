"""Putting a backup in place. It is checked whole before anything is touched."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from parlour_server.backup import archive
from parlour_server.core.storage import wal
from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.opening import explained
from parlour_server.core.storage.schema import FILE_NAME
from parlour_server.data_folder import IDENTITY_FILE, KEY_FILES
from parlour_system import folders

SQLITE_START = b"SQLite format 3\0"
DATABASE_FILES = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm")


def restore(folder: Path, file: Path) -> list[str]:
    """The file may also be a bare copy of a database. Returns what to tell the user."""
    if file.is_dir():
        raise StoreError(f"{file} is a folder. Give the backup's own file, not unpacked.")
    if not file.is_file():
        raise StoreError(f"There is no file {file}.")
    with TemporaryDirectory() as scratch:
        unpacked = Path(scratch)
        try:
            summary = _unpack(file, unpacked)
        except StoreError as error:
            raise StoreError(f"{error} Nothing has been changed.") from error
        if (lock := folders.occupy(folder)) is None:
            raise StoreError(
                f"A server is using {folder}. Stop it first. Nothing has been changed."
            )
        try:
            said = [*_replace(folder, unpacked), *_restore_door(unpacked / archive.DOOR, folder)]
        finally:
            lock.release()
    if not (folder / IDENTITY_FILE).exists():
        said.append(
            "It came with no certificate. Unless the server gets the same --cert as before, "
            "guests' terminals will ask before they go in."
        )
    return [f"Restored {summary} to {folder}.", *said]


def _unpack(file: Path, into: Path) -> str:
    with file.open("rb") as opened:
        is_database = opened.read(len(SQLITE_START)) == SQLITE_START
    if is_database:
        _copy_with_its_log(file, into / FILE_NAME)
    else:
        archive.unpack(file, into)
    return archive.summary_of(into / FILE_NAME, file)


def _copy_with_its_log(database: Path, copy: Path) -> None:
    """The latest moves of a server that was killed are only in the log."""
    shutil.copyfile(database, copy)
    if wal.has_own_log(database):
        shutil.copyfile(wal.log_of(database), wal.log_of(copy))
        with explained(database), closing(sqlite3.connect(copy)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _replace(folder: Path, unpacked: Path) -> list[str]:
    """All is copied in before anything is moved, so that a full disk changes nothing."""
    names = [name for name in (*KEY_FILES, FILE_NAME) if (unpacked / name).exists()]
    with TemporaryDirectory(dir=folder) as staged:
        for name in names:
            _copy(unpacked / name, Path(staged) / name)
        said = _keep_what_is_there(folder)
        for name in names:
            (Path(staged) / name).replace(folder / name)
    folders.flush_folder(folder)
    return said


def _keep_what_is_there(folder: Path) -> list[str]:
    """As a data folder in its own right, which a server can be given as --data."""
    if not any((folder / name).exists() for name in (*DATABASE_FILES, *KEY_FILES)):
        return []
    kept = _new_folder(folder, "replaced")
    for name in KEY_FILES:
        if (folder / name).exists():
            _copy(folder / name, kept / name)
    for name in DATABASE_FILES:
        if (folder / name).exists():
            (folder / name).replace(kept / name)
    folders.flush_folder(kept)
    return [f"What it replaces is kept in {kept}."]


def _restore_door(unpacked: Path, folder: Path) -> list[str]:
    """One door serves all of a user's servers, so one that has guests of its own is left alone."""
    door, said = folders.door_folder(), []
    keys = [each / "guests.key" for each in (unpacked, door)]
    if all(map(Path.exists, keys)) and keys[0].read_bytes() != keys[1].read_bytes():
        aside = _new_folder(folder, "ssh")
        said = [
            f"This machine's SSH door has guests of its own, so the backup's door is in {aside}.",
            f"For its guests to have their names, put that in place of {door}.",
        ]
        door = aside
    for path in filter(Path.is_file, unpacked.rglob("*")):
        if not (target := door / path.relative_to(unpacked)).exists():
            folders.make_folder(target.parent)
            _copy(path, target)
            said = said or [f"The SSH door's keys and guests are in {door}."]
    return said


def _new_folder(inside: Path, name: str) -> Path:
    return Path(mkdtemp(dir=inside, prefix=f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-"))


def _copy(source: Path, target: Path) -> None:
    with folders.replacing(target) as draft:
        shutil.copyfile(source, draft)
