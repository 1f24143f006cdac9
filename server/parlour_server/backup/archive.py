"""A backup is a zip of the database, the server's keys, and the SSH door's files under ssh/."""

import re
import sqlite3
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.file import read_only
from parlour_server.core.storage.opening import format_of
from parlour_server.core.storage.schema import FILE_NAME
from parlour_server.data_folder import IDENTITY_FILE, KEY_FILES
from parlour_server.network.tls import load_certificate
from parlour_server.players.store.players import HAS_A_NAME

DOOR = "ssh"
CONTENTS = "parlour-backup.txt"  # Names every other file, so that none can go missing unnoticed.
SERVER_ID = "server-id.txt"
_DOOR_FILES = re.compile(rf"{DOOR}/(host_key|door\.key|guests\.key|guests/[0-9a-f]+\.json)")
# What zipfile raises depends on which byte is wrong.
_SIGNS_OF_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError)


def belongs(name: str) -> bool:
    return name in (FILE_NAME, *KEY_FILES) or bool(_DOOR_FILES.fullmatch(name))


def server_of(file: Path) -> str | None:
    """The id of the server that it is a backup of. None for any other file."""
    with suppress(*_SIGNS_OF_DAMAGE), zipfile.ZipFile(file) as archive:
        return archive.read(SERVER_ID).decode()
    return None


def pack(files: dict[str, Path], server_id: str, into: Path) -> None:
    with zipfile.ZipFile(into, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(SERVER_ID, server_id)
        archive.writestr(CONTENTS, "".join(f"{name}\n" for name in files))
        for name, path in files.items():
            archive.write(path, name)


def unpack(file: Path, into: Path) -> None:
    """Raises StoreError unless all of it is there, and sound."""
    try:
        if server_of(file) is None:
            raise StoreError(f"{file} is not a Parlour backup, or is damaged.")
        with zipfile.ZipFile(file) as archive:
            names = archive.read(CONTENTS).decode().split()
            if not all(map(belongs, names)):
                raise StoreError(f"{file} is from a newer Parlour. Update this one.")
            archive.extractall(into, {FILE_NAME, *names})
        if IDENTITY_FILE in names:
            load_certificate(into / IDENTITY_FILE)
    except _SIGNS_OF_DAMAGE as error:
        raise StoreError(f"{file} is damaged ({error}).") from error
    except OSError as error:  # A wrong offset in the file, or a full disk.
        raise StoreError(f"{file} cannot be unpacked ({error.strerror}).") from error


def summary_of(database: Path, shown_as: Path) -> str:
    """Checks every page. Raises StoreError, about the file that the user knows it by."""
    try:
        if not format_of(database):
            raise sqlite3.DatabaseError("it is empty")
        with read_only(database) as file:
            if file.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("its pages do not add up")
            names, games, rooms = (
                file.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for table in (f"players WHERE {HAS_A_NAME}", "results", "rooms")
            )
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise StoreError(f"{shown_as} is damaged ({error}).") from error
    except StoreError as error:
        raise StoreError(str(error).replace(str(database), str(shown_as))) from error
    finished = f"{games:,} finished game{'s' * (games != 1)}"
    in_use = f", with {rooms:,} room{'s' * (rooms != 1)} in use or parked" * bool(rooms)
    return f"{names:,} name{'s' * (names != 1)} and {finished}{in_use}"
