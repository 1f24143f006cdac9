"""The backup that a running server makes by itself."""

import asyncio
import logging
from datetime import date
from pathlib import Path

from parlour_server.backup.making import back_up
from parlour_server.core.storage.database import StoreError
from parlour_system.folders import make_folder

log = logging.getLogger("parlour")

FOLDER = "backups"
SECONDS_BETWEEN_LOOKS = 5 * 60
DAYS_KEPT, WEEKS_KEPT = 7, 5


async def back_up_daily(data: Path) -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            await asyncio.to_thread(back_up_once, data, date.today())
        except (StoreError, OSError) as error:
            log.error("Today's backup failed, and will be tried again: %s", error)


def back_up_once(data: Path, day: date) -> None:
    """Days and weeks in which the server ran are counted, so a holiday thins out nothing."""
    if (file := data / FOLDER / f"parlour-{day}.zip").exists():
        return
    make_folder(file.parent)
    back_up(data, file)
    log.info("Backed up to %s", file)
    files = sorted(file.parent.glob("parlour-[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].zip"))
    by_week = {_day_of(each).isocalendar()[:2]: each for each in files}
    weekly = list(by_week.values())[-WEEKS_KEPT:]
    for old in set(files) - {file, *files[-DAYS_KEPT:], *weekly}:
        old.unlink()
    if len(weekly) == WEEKS_KEPT:  # The copy from before an upgrade holds deleted names too.
        for copy in data.glob("parlour.format-*.db"):
            if date.fromtimestamp(copy.stat().st_mtime) < _day_of(weekly[0]):
                copy.unlink()


def _day_of(backup: Path) -> date:
    return date.fromisoformat(backup.stem[-10:])
