"""What the arena keeps in the user's folder: built programs, and the inputs that led to faults."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from parlour_system.folders import home, make_folder

SECONDS_KEPT = 30 * 24 * 3600


def folder_for(key: str) -> Path:
    make_folder(folder := home() / "arena" / key)
    folder.touch()
    return folder


def forget_unused() -> None:
    for folder in home().glob("arena/*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - SECONDS_KEPT:
                shutil.rmtree(folder)
