"""A running server's folder: its lock and its keys, and putting them back if it is deleted."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from parlour_protocol.text import random_code
from parlour_server.core.storage.database import Database, StoreError
from parlour_server.core.storage.opening import explained
from parlour_server.network.listener import CannotListen
from parlour_server.network.tls import Certificate, load_certificate, new_certificate
from parlour_server.settings import Settings
from parlour_system import folders

log = logging.getLogger("parlour")

IDENTITY_FILE = "identity.pem"
PORT_FILE = "last_port"
KEY_FILES = (IDENTITY_FILE, folders.HOST_KEY_FILE, folders.DOOR_KEY_FILE)


class FolderBusy(Exception):
    pass


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._small_files: dict[str, bytes] = {}
        self._was_deleted = False
        self._occupy()

    def close(self) -> None:
        self._lock.release()

    def host_key(self) -> str:
        if not folders.read_host_key(self.path):
            self._write(folders.HOST_KEY_FILE, f"{random_code(4, 4)}\n".encode())
        return folders.read_host_key(self.path)

    def certificate(self, settings: Settings) -> Certificate | None:
        if settings.key and not settings.cert:
            raise CannotListen("--key needs its certificate. Give that with --cert.")
        if settings.solo:
            return None
        own = self.path / IDENTITY_FILE
        if not (settings.cert or own.exists()):
            self._write(IDENTITY_FILE, new_certificate())
        try:
            return load_certificate(settings.cert or own, settings.key)
        except (OSError, ValueError) as error:
            if settings.cert is None:
                raise CannotListen(
                    f"{own} cannot be read. Put it back from a backup. Or delete it: a new key is "
                    "then made, and each guest's terminal asks once whether to trust it."
                ) from error
            raise CannotListen(
                f"Cannot use {settings.cert} and {settings.key or 'no --key'} for TLS "
                f"({getattr(error, 'strerror', error)}). "
                "They must be a PEM certificate and its private key."
            ) from error

    def last_port(self) -> int:
        text = folders.read_key(self.path / PORT_FILE)
        return int(text) if text.isdecimal() and len(text) <= 5 and int(text) < 2**16 else 0

    def publish(self, info: folders.ServerInfo, port: int) -> None:
        """Tell this machine's clients that the server is ready."""
        if port != self.last_port():
            self._write(PORT_FILE, b"%d\n" % port)
        folders.write_server_info(self.path, info)
        for name in (*KEY_FILES, PORT_FILE, folders.INFO_FILE):
            with suppress(FileNotFoundError):
                self._small_files[name] = (self.path / name).read_bytes()

    def withdraw(self) -> None:
        if self._has_lock():
            folders.remove_server_info(self.path)

    def check(self, database: Database) -> None:
        """Between transactions. Sets the database's fault, or clears it."""
        try:
            self._mend(database)
        except (OSError, StoreError, FolderBusy) as error:
            if not database.fault:
                log.error("Cannot keep games in %s (%s). Moves are refused.", self.path, error)
            database.fault = "its data folder was deleted or replaced"
        else:
            database.fault = None

    def check_for_the_last_time(self, database: Database) -> None:
        self._was_deleted = True  # There will be no second look.
        self.check(database)

    def _mend(self, database: Database) -> None:
        condition = database.file.check()
        if condition == "replaced":
            raise StoreError(
                "another database is in this one's place: restart the server to use it"
            )
        is_deleted = condition == "deleted" or not self._has_lock()
        # Only at the second look, so that whatever is deleting files has finished.
        if is_deleted and self._was_deleted:
            if not self._has_lock():
                self._lock.release()
                self._occupy()
            for name, content in self._small_files.items():
                if not (self.path / name).exists():
                    self._write(name, content)
            if condition == "deleted":
                with explained(database.file.path):
                    database.file.write_back()
            log.warning("Files in %s were deleted, and have been written back.", self.path)
        self._was_deleted = is_deleted

    def _occupy(self) -> None:
        if (lock := folders.occupy(self.path)) is None:
            raise FolderBusy(
                f"Another Parlour server is using {self.path}. "
                "Stop it, or give this one a folder of its own with --data."
            )
        self._lock, self._lock_file = lock, (self.path / folders.LOCK_FILE).stat()

    def _has_lock(self) -> bool:
        with suppress(OSError):
            now = (self.path / folders.LOCK_FILE).stat()
            return self._lock.is_locked and os.path.samestat(now, self._lock_file)
        return False

    def _write(self, name: str, content: bytes) -> None:
        folders.write_privately(self.path / name, content)
